use crate::helpers::*;

#[test]
fn every_listed_example_prints_as_a_file_that_reads_the_same() {
    let (list, scratch) = (stdout(&["example"]), Scratch::new());
    let names: Vec<_> = list.lines().skip(1).map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(names, ["starter", "roll-up", "clinics", "madrid", "madrid-ebitda"]);
    for name in names {
        for printed in [stdout(&["example", name]), stdout(&["example", name, "--json"])] {
            assert_eq!(stdout(&["show", &scratch.file("saved", printed)]), stdout(&["show", "--example", name]));
        }
    }
}

#[test]
fn madrid_is_the_published_instance() {
    let read = |text: &str| landgrab_formats::read_scenario(text, &Default::default()).unwrap();
    let mut built_in = read(&stdout(&["example", "madrid"]));
    assert_eq!(built_in.max_passes.take(), Some(9));
    (built_in.name, built_in.unit) = (None, None);
    built_in.sites.iter_mut().for_each(|site| site.region = None);
    built_in.bonuses.iter_mut().for_each(|bonus| bonus.name = None);
    assert_eq!(built_in, read(&std::fs::read_to_string(data("madrid.eje")).unwrap()));
}

#[test]
fn a_misspelt_example_gets_a_suggestion() {
    assert_says(&refused(&["solve", "--example", "madird"]), &["did you mean \"madrid\""]);
}
