//! A region's shape, and a place for its name.

use unicode_width::UnicodeWidthStr;

use super::projection::Point;
use crate::words::safe;

/// The room that a character of a name is given, and a line of them.
const CHARACTER: Point = Point { x: 7.2, y: 15.0 };
const LONGEST_NAME: usize = 24;

/// The convex hull of `points` as an SVG path. A thick stroke with round joins makes it a blob around them.
pub fn path(points: &[Point]) -> String {
    let mut sorted = points.to_vec();
    sorted.sort_by(|one, other| one.x.total_cmp(&other.x).then(one.y.total_cmp(&other.y)));
    let corners = half_hull(sorted.iter().copied()).into_iter().chain(half_hull(sorted.iter().rev().copied()));
    format!("M{}Z", corners.map(|at| format!("{:.0} {:.0}", at.x, at.y)).collect::<Vec<_>>().join(" "))
}

/// One side of Andrew's monotone chain.
fn half_hull(points: impl Iterator<Item = Point>) -> Vec<Point> {
    let mut hull = Vec::<Point>::new();
    for next in points {
        while let [.., a, b] = hull[..]
            && (b.x - a.x) * (next.y - a.y) <= (b.y - a.y) * (next.x - a.x)
        {
            hull.pop();
        }
        hull.push(next);
    }
    hull
}

/// An upright rectangle.
#[derive(Clone, Copy)]
pub struct Area {
    least: Point,
    most: Point,
}

impl Area {
    pub fn around(points: &[Point], margin: f64) -> Area {
        let corner = |pick: fn(f64, f64) -> f64, margin: f64| {
            let side = |of: fn(&Point) -> f64| points.iter().map(of).reduce(pick).unwrap_or(0.0) + margin;
            Point { x: side(|at| at.x), y: side(|at| at.y) }
        };
        Area { least: corner(f64::min, -margin), most: corner(f64::max, margin) }
    }

    fn meets(&self, other: &Area) -> bool {
        self.least.x < other.most.x
            && other.least.x < self.most.x
            && self.least.y < other.most.y
            && other.least.y < self.most.y
    }
}

pub struct Label {
    pub text: String,
    /// Its middle.
    pub at: Point,
}

impl Label {
    /// A name next to a region's markers, on a sheet of this size and clear of `taken`, to which it is added.
    /// `None` if there is no room.
    pub fn beside(name: &str, points: &[Point], pitch: f64, size: Point, taken: &mut Vec<Area>) -> Option<Label> {
        let name = safe(name);
        let text =
            name.chars().take(LONGEST_NAME).chain(name.chars().nth(LONGEST_NAME).map(|_| '…')).collect::<String>();
        let half = Point { x: text.width() as f64 * CHARACTER.x / 2.0, y: CHARACTER.y / 2.0 };
        let Area { least, most } = Area::around(points, pitch / 2.0 + 4.0);
        let (x, y) = ((least.x + most.x) / 2.0, (least.y + most.y) / 2.0);
        let (above, below, left, right) = (least.y - half.y, most.y + half.y, least.x - half.x, most.x + half.x);
        let sides = [(x, above), (right, y), (left, y), (x, below)];
        let ends = [right, left].into_iter().flat_map(|x| [(x, least.y + half.y), (x, most.y - half.y)]);
        let corners = [above, below].into_iter().flat_map(|y| [(most.x, y), (least.x, y)]);
        let on_sheet = |(x, y): (f64, f64)| Point {
            x: x.min(size.x - half.x - 2.0).max(half.x + 2.0),
            y: y.min(size.y - half.y).max(half.y),
        };
        let area = |at: Point| Area {
            least: Point { x: at.x - half.x, y: at.y - half.y },
            most: Point { x: at.x + half.x, y: at.y + half.y },
        };
        let mut spots = sides.into_iter().chain(ends).chain(corners).map(on_sheet);
        let at = spots.find(|&at| !taken.iter().any(|other| other.meets(&area(at))))?;
        taken.push(area(at));
        Some(Label { text, at })
    }
}
