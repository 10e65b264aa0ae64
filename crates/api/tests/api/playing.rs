//! A game in progress.

use landgrab_api::{Contestant, ErrorKind, Firm, Player, Session, Sides, Source};

use crate::helpers::*;

fn against_greedy() -> Session {
    let mut session = starter();
    session.seat(Sides::new(Contestant::Human, Contestant::Machine(Player::Greedy))).unwrap();
    session
}

#[test]
fn undo_takes_back_a_turn_and_the_reply() {
    let mut session = against_greedy();
    let before = session.show();
    session.play(&session.read_turn("buy harbour beach").unwrap()).unwrap();
    assert_eq!(session.play_machine().unwrap().unwrap().firm, Firm::Rival);
    assert!(session.undo());
    assert_eq!(session.show(), before);
    assert!(!session.undo());
}

#[test]
fn a_saved_game_goes_on_where_it_was() {
    let mut session = against_greedy();
    session.play(&session.read_turn("harbour").unwrap()).unwrap();
    let resumed = Session::resume(&Source::text(session.save().text)).unwrap();
    assert_eq!((resumed.show(), resumed.sides()), (session.show(), session.sides()));
}

#[test]
fn hints_win_the_game_and_then_no_turn_is_legal() {
    let mut session = against_greedy();
    while let Some(mover) = session.mover() {
        if mover == Contestant::Human {
            let advice = session.hint().unwrap().r#move.unwrap();
            session.play(&advice.buy).unwrap();
        } else {
            session.play_machine().unwrap();
        }
    }
    assert_eq!(session.history().line.outcome.unwrap().winner, Firm::Us);
    assert_eq!(session.wait().unwrap_err().kind(), ErrorKind::IllegalTurn);
    assert_eq!(session.play_machine().unwrap_err().kind(), ErrorKind::IllegalTurn);
}
