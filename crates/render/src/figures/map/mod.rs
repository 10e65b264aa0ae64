//! Where the sites are, who gets each, and when. It is inline SVG with no base map, so it needs no network.

mod lattice;
mod outline;
mod projection;

use std::collections::HashMap;

use askama::Template;
use landgrab_api::{Bundle, Firm, Placed};

use self::lattice::Lattice;
use self::outline::{Area, Label};
use self::projection::{Point, Projection};
use crate::link::Link;
use crate::wording::Wording;
use crate::words::{count, safe};

/// One sheet for a desktop or paper, and one for a phone: a single drawing, scaled, would shrink its text.
const LAYOUTS: [Layout; 2] = [
    Layout { class: "wide", width: 780.0, tallest: 0.85, margin: 44.0, pitch: 24.0 },
    Layout { class: "narrow", width: 310.0, tallest: 1.7, margin: 24.0, pitch: LEAST_FOR_DIGITS },
];
/// The room that a marker needs to hold two digits.
const LEAST_FOR_DIGITS: f64 = 19.0;
/// Markers shrink until they cover at most this share of a sheet.
const MOST_COVER: f64 = 0.3;
/// More outlines than this would be a tangle.
const MOST_OUTLINES: usize = 40;

#[derive(Template)]
#[template(path = "map.html")]
pub struct Map {
    sheets: [Sheet; 2],
    /// The map in words, for those who cannot see it.
    description: String,
    /// Each kind of marker that is used, and its meaning.
    key: Vec<(Holder, String)>,
    has_rings: bool,
    remarks: String,
}

/// The measures of a sheet, in units that are about pixels.
struct Layout {
    class: &'static str,
    width: f64,
    /// The most height for each unit of width.
    tallest: f64,
    margin: f64,
    /// The distance between neighbouring markers, if there is room.
    pitch: f64,
}

struct Sheet {
    class: &'static str,
    size: Point,
    /// The distance between neighbouring markers.
    pitch: f64,
    outlines: Vec<String>,
    labels: Vec<Label>,
    markers: Vec<Marker>,
    /// The length of the scale bar, and what it stands for.
    scale: Option<(f64, String)>,
}

struct Marker {
    link: Link,
    at: Point,
    holder: Holder,
    is_advised: bool,
    number: String,
    title: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Holder {
    Us,
    Rival,
    Other,
    Nobody,
}

impl Holder {
    fn of(site: &Placed) -> Holder {
        let no_firm = if site.third_party { Holder::Other } else { Holder::Nobody };
        site.owner.map_or(no_firm, |firm| [Holder::Us, Holder::Rival][firm.index()])
    }

    fn class(&self) -> &'static str {
        ["us", "rival", "other", "free"][*self as usize]
    }
}

impl Map {
    /// `None` if no site has coordinates. `advised` are ringed.
    pub fn new(words: Wording, places: &[Placed], advised: &Bundle) -> Option<Map> {
        let projection = Projection::new(places)?;
        let sheets = LAYOUTS.map(|layout| Sheet::new(words, places, advised, &projection, layout));
        let all = |wanted| places.iter().filter(|&site| Holder::of(site) == wanted).count() as u64;
        let meanings = [
            (Holder::Us, words.firm(Firm::Us)),
            (Holder::Rival, words.firm(Firm::Rival)),
            (Holder::Nobody, "Unsold".into()),
            (Holder::Other, "Held by others".into()),
        ];
        let used = meanings.into_iter().filter(|&(holder, _)| all(holder) > 0);
        let key =
            used.map(|(holder, name)| (holder, format!("{name}: {}", count(all(holder), "site")))).collect::<Vec<_>>();
        let description = key.iter().map(|(_, meaning)| meaning.as_str()).collect::<Vec<_>>().join(". ");
        let has_rings = sheets[0].markers.iter().any(|marker| marker.is_advised);
        let missing = words.about.sites.saturating_sub(places.len()) as u64;
        let is_numbered = sheets[0].markers.iter().any(|marker| !marker.number.is_empty());
        let remarks = [
            is_numbered
                .then(|| format!("A number is the {} of purchase; a site with none is held today.", words.period)),
            Some("North is up, and sites that would overlap are moved apart.".into()),
            (missing > 0).then(|| format!("Left out for want of coordinates: {}.", count(missing, "site"))),
        ];
        let remarks = remarks.into_iter().flatten().collect::<Vec<_>>().join(" ");
        Some(Map { sheets, description: format!("A map of the sites. {description}."), key, has_rings, remarks })
    }
}

impl Sheet {
    fn new(words: Wording, places: &[Placed], advised: &Bundle, projection: &Projection, layout: Layout) -> Sheet {
        let Layout { class, width, tallest, margin, pitch } = layout;
        let area_each = pitch * pitch / MOST_COVER;
        let least_height = (places.len() as f64 * area_each / width).max(220.0).min(width * tallest);
        let size = Point { x: width, y: (width * projection.aspect()).clamp(least_height, width * tallest).round() };
        let pitch = (size.x * size.y * MOST_COVER / places.len() as f64).sqrt().min(pitch);
        let (fitted, mut lattice) = (projection.fitted(size, margin), Lattice::new(size, pitch));
        // Two digits say nothing sure of a game that runs for a century.
        let has_numbers = pitch >= LEAST_FOR_DIGITS && places.iter().all(|site| site.round < Some(100));
        let marker = |site: &Placed| Marker {
            link: words.link(std::slice::from_ref(&site.id)),
            at: lattice.take_nearest(fitted.point(site)),
            holder: Holder::of(site),
            is_advised: advised.contains(&site.id),
            number: site.round.filter(|_| has_numbers).map_or(String::new(), |round| {
                words.year(round).map_or(round.to_string(), |year| format!("{:02}", year % 100))
            }),
            title: title(words, site),
        };
        let markers = places.iter().map(marker).collect::<Vec<_>>();
        let regions = regions(places, &markers);
        let drawn = if regions.len() <= MOST_OUTLINES { &regions[..] } else { &[] };
        let mut taken = markers.iter().map(|marker| Area::around(&[marker.at], pitch / 2.0)).collect::<Vec<_>>();
        let scale = fitted.scale_bar(width / 5.0);
        taken
            .push(Area::around(&[Point { x: 0.0, y: size.y - 22.0 }, Point { x: width / 5.0 + 70.0, y: size.y }], 0.0));
        Sheet {
            class,
            size,
            pitch,
            outlines: drawn.iter().map(|(_, points)| outline::path(points)).collect(),
            labels: drawn
                .iter()
                .filter_map(|(name, points)| Label::beside(name, points, pitch, size, &mut taken))
                .collect(),
            markers,
            scale,
        }
    }
}

/// The markers of each region, the largest first, so that its name gets the best place.
fn regions<'a>(places: &'a [Placed], markers: &[Marker]) -> Vec<(&'a str, Vec<Point>)> {
    let mut by_name = HashMap::<_, Vec<_>>::new();
    for (site, marker) in places.iter().zip(markers) {
        site.region.iter().for_each(|name| by_name.entry(name.as_str()).or_default().push(marker.at));
    }
    let mut regions = Vec::from_iter(by_name);
    regions.sort_by_key(|(name, points)| (std::cmp::Reverse(points.len()), *name));
    regions
}

/// What a pointer over the site shows.
fn title(words: Wording, site: &Placed) -> String {
    let fate = match (site.owner, site.round) {
        (Some(firm), Some(round)) => format!("{}, {}", words.firm(firm), words.turn(round)),
        (Some(firm), None) => format!("{}, today", words.firm(firm)),
        (None, _) => if site.third_party { "held by others" } else { "unsold" }.into(),
    };
    let region = site.region.as_deref().map_or(String::new(), |region| format!(" ({})", safe(region)));
    format!("{}{region}: {fate}", safe(&site.id))
}
