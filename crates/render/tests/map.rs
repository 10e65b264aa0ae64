//! The map, wherever the sites are.

use landgrab_api::{LoadOptions, Session, Source};
use landgrab_render::{PageOptions, html};
use serde_json::json;

/// The report of a market with a site at each latitude and longitude, and one that has none.
fn page(places: impl IntoIterator<Item = (f64, f64)>) -> String {
    let site = |(n, (lat, lon)): (usize, _)| json!({"id": format!("<s{n}>"), "cost": 2 + n % 5, "gain": 1, "region": format!("<r{}>", n % 3), "lat": lat, "lon": lon});
    let sites = places.into_iter().enumerate().map(site).chain([json!({"id": "nowhere", "cost": 99, "gain": 0})]);
    let market = json!({"start_year": 2027, "horizon": 2, "us": {"cash": 2}, "rival": {"cash": 3}, "site": Vec::from_iter(sites)});
    let mut session = Session::load(&Source::text(market.to_string()), &LoadOptions::default()).unwrap();
    session.limits_mut().node_limit = Some(0);
    html(&session.report().unwrap(), &PageOptions::default())
}

fn numbers<const N: usize>(text: &str, end: char) -> [f64; N] {
    Vec::from_iter(text.split(end).next().unwrap().split(' ').map(|number| number.parse().unwrap())).try_into().unwrap()
}

/// The markers of each sheet, which must all lie on it.
fn sheets(page: &str) -> Vec<Vec<[f64; 2]>> {
    let markers = |sheet: &str| {
        let [_, _, width, height] = numbers(sheet.split_once("viewBox=\"").unwrap().1, '"');
        let sites = sheet.split("<g class=\"site ").skip(1);
        let places = Vec::from_iter(sites.map(|site| numbers(site.split_once("translate(").unwrap().1, ')')));
        assert!(places.iter().all(|[x, y]| (5.0..width - 5.0).contains(x) && (5.0..height - 5.0).contains(y)));
        places
    };
    assert!(!page.contains("NaN") && !page.contains("<s0>") && !page.contains("<r0>"));
    page.split("<svg class=\"sheet").skip(1).map(markers).collect()
}

#[test]
fn north_is_up_and_east_is_right_even_across_the_date_line() {
    for (west, east) in [(-98.0, -97.0), (-0.5, 0.5), (179.5, -179.5)] {
        let page = page([(-17.0, west), (-17.0, east), (-16.0, west)]);
        for sheet in sheets(&page) {
            assert!(sheet[1][0] > sheet[0][0] + 100.0 && sheet[2][1] < sheet[0][1] - 100.0, "{sheet:?}");
        }
        assert!(
            page.contains("for want of coordinates: 1 site") && page.contains(" km<") && page.contains("<text>27<")
        );
    }
}

#[test]
fn no_marker_hides_another_however_many_sites_share_a_point() {
    for (count, least) in [(1, 0.0), (60, 18.0), (2000, 4.0)] {
        let page = page((0..count).map(|_| (30.0, -97.0)));
        assert_eq!(sheets(&page).iter().map(Vec::len).collect::<Vec<_>>(), [count; 2]);
        for sheet in sheets(&page) {
            let is_clear =
                |at: usize| sheet[..at].iter().all(|[x, y]| (x - sheet[at][0]).hypot(y - sheet[at][1]) > least);
            assert!((0..count).all(is_clear), "{count} sites");
        }
        assert!(page.len() < 1 << 20);
    }
}

#[test]
fn the_whole_globe_fits_and_no_coordinates_make_no_map() {
    assert_eq!(sheets(&page([(90.0, 180.0), (-90.0, -180.0), (0.0, 0.0), (0.0, 90.0)])).len(), 2);
    assert!(!page([]).contains("id=\"map\""));
}
