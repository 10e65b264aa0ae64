//! The lock of each slot in the endgame's table, under loom: every interleaving, and every reordering that the memory
//! model allows.

#[path = "../src/prover/exact/endgame/seqlock.rs"]
mod seqlock;

use loom::sync::Arc;
use loom::sync::atomic::{AtomicU64, fence};
use loom::thread;

use self::seqlock::SeqLock;

fn fill(lock: &SeqLock<2>, value: u16) {
    lock.write(false, |_, words| {
        (0..2).for_each(|index| words.set(index, value.into()));
        value
    });
}

/// The value that the tag and all the words have.
fn value(lock: &SeqLock<2>) -> Option<u64> {
    let [tag, first, second] = lock.read(|tag, words| Some([tag.into(), words.get(0), words.get(1)]))?;
    assert_eq!([first, second], [tag; 2]);
    Some(tag)
}

#[test]
fn a_reader_never_sees_half_of_a_write() {
    loom::model(|| {
        let lock = Arc::new(SeqLock::new(1, [1; 2]));
        let writer = lock.clone();
        // The second write puts the first tag back, so only the count of writes can tell.
        let writer = thread::spawn(move || [2, 1].map(|value| fill(&writer, value)));
        assert!(matches!(value(&lock), None | Some(1 | 2)));
        writer.join().unwrap();
        assert_eq!(value(&lock), Some(1));
    });
}

#[test]
fn two_writers_never_mix_and_one_of_them_is_kept() {
    loom::model(|| {
        let lock = Arc::new(SeqLock::new(0, [0; 2]));
        let other = lock.clone();
        let other = thread::spawn(move || fill(&other, 1));
        fill(&lock, 2);
        other.join().unwrap();
        assert!(matches!(value(&lock), Some(1 | 2)));
    });
}
