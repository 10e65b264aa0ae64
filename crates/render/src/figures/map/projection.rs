//! From degrees to a sheet. Longitude is shrunk for the middle latitude, which is true enough for one market.

use landgrab_api::Placed;

use crate::figures::round_step;
use crate::words::digits;

const KM_A_DEGREE: f64 = 111.2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Copy)]
pub struct Projection {
    west: f64,
    north: f64,
    /// A degree of longitude, in degrees of latitude.
    narrowing: f64,
    /// The size of the market, in degrees of latitude.
    span: Point,
    /// The units of a sheet in such a degree.
    zoom: f64,
    /// Where the market's north-west corner is on the sheet.
    corner: Point,
}

impl Projection {
    pub fn new(places: &[Placed]) -> Option<Projection> {
        let lats = || places.iter().map(|site| site.lat);
        let (south, north) = (lats().reduce(f64::min)?, lats().reduce(f64::max)?);
        let mut lons = places.iter().map(|site| site.lon.rem_euclid(360.0)).collect::<Vec<_>>();
        lons.sort_by(f64::total_cmp);
        // The market lies opposite the widest gap, so one that spans the date line stays whole.
        let previous = [lons.last()? - 360.0].into_iter().chain(lons.iter().copied());
        let gaps = lons.iter().zip(previous).map(|(&lon, before)| (lon - before, lon));
        let (gap, west) = gaps.max_by(|one, other| one.0.total_cmp(&other.0))?;
        let narrowing = ((south + north) / 2.0).to_radians().cos().max(0.05);
        let span = Point { x: (360.0 - gap).max(0.0) * narrowing, y: north - south };
        Some(Projection { west, north, narrowing, span, zoom: 0.0, corner: Point { x: 0.0, y: 0.0 } })
    }

    /// The market's height for each unit of its width.
    pub fn aspect(&self) -> f64 {
        self.span.y / self.span.x.max(1e-9)
    }

    /// The same, as large as fits in the middle of a sheet of this size.
    pub fn fitted(&self, size: Point, margin: f64) -> Projection {
        let is_one_point = self.span.x.max(self.span.y) < 1e-8;
        let most = ((size.x - 2.0 * margin) / self.span.x).min((size.y - 2.0 * margin) / self.span.y);
        let zoom = if is_one_point { 0.0 } else { most };
        let corner = Point { x: (size.x - zoom * self.span.x) / 2.0, y: (size.y - zoom * self.span.y) / 2.0 };
        Projection { zoom, corner, ..*self }
    }

    pub fn point(&self, site: &Placed) -> Point {
        let east = (site.lon.rem_euclid(360.0) - self.west).rem_euclid(360.0) * self.narrowing;
        Point { x: self.corner.x + self.zoom * east, y: self.corner.y + self.zoom * (self.north - site.lat) }
    }

    /// A bar no longer than `most` for a round distance, unless the market is one point, or so tall that no one
    /// scale is true of it.
    pub fn scale_bar(&self, most: f64) -> Option<(f64, String)> {
        let km_a_unit = KM_A_DEGREE / self.zoom;
        let km = (self.zoom > 0.0 && self.span.y < 30.0).then(|| round_step(most * km_a_unit / 2.5))?;
        Some((km.to_f64() / km_a_unit, format!("{} km", digits(km))))
    }
}
