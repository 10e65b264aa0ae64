//! The plots of a percentage against the number of sites.

use std::error::Error;
use std::ops::Range;

use plotters::prelude::*;

/// A line's label, its colour and its points.
pub type Line = (String, RGBColor, Vec<(usize, usize)>);

/// Draws the file of this name in docs.
pub fn draw(file: &str, sites: Range<usize>, what: &str, lines: Vec<Line>) -> Result<(), Box<dyn Error>> {
    let path = format!("{}/docs/{file}", env!("CARGO_MANIFEST_DIR"));
    let page = SVGBackend::new(&path, (640, 360)).into_drawing_area();
    page.fill(&WHITE)?;
    let font = ("sans-serif", 16);
    let mut chart = ChartBuilder::on(&page)
        .margin(16)
        .x_label_area_size(44)
        .y_label_area_size(56)
        .build_cartesian_2d(sites, 0..105usize)?;
    let mut mesh = chart.configure_mesh();
    mesh.disable_x_mesh().light_line_style(TRANSPARENT).y_labels(6).label_style(font);
    mesh.x_desc("Sites").y_desc(what).draw()?;
    for (label, colour, points) in lines {
        chart
            .draw_series(LineSeries::new(points, colour.filled().stroke_width(2)).point_size(4))?
            .label(label)
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], colour.stroke_width(2)));
    }
    chart.configure_series_labels().position(SeriesLabelPosition::LowerLeft).label_font(font).draw()?;
    Ok(page.present()?)
}
