//! A few words that threads read without locking, and never see half written.
//!
//! `tests/seqlock.rs` compiles this file with loom's atomics, which is why they come from the parent module.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::{AtomicU64, fence};

/// The head is a count of writes, this flag, and a tag of 16 bits.
const WRITING: u64 = 1 << 16;

pub(super) struct SeqLock<const N: usize> {
    head: AtomicU64,
    words: [AtomicU64; N],
}

/// The words of a [`SeqLock`] during a read or a write.
pub(super) struct Words<'a, const N: usize>(&'a [AtomicU64; N]);

impl<const N: usize> Words<'_, N> {
    #[inline]
    pub fn get(&self, index: usize) -> u64 {
        self.0[index].load(Relaxed)
    }

    #[inline]
    pub fn set(&mut self, index: usize, word: u64) {
        self.0[index].store(word, Relaxed);
    }
}

impl<const N: usize> SeqLock<N> {
    pub fn new(tag: u16, words: [u64; N]) -> SeqLock<N> {
        SeqLock { head: AtomicU64::new(tag.into()), words: words.map(AtomicU64::new) }
    }

    /// What `read` makes of the tag and the words, unless a write got in its way.
    #[inline]
    pub fn read<T>(&self, read: impl FnOnce(u16, &Words<N>) -> Option<T>) -> Option<T> {
        let head = self.head.load(Acquire);
        let found = read(head as u16, &Words(&self.words))?;
        fence(Acquire);
        (head & WRITING == 0 && self.head.load(Relaxed) == head).then_some(found)
    }

    /// Lets `write` change the words and give a new tag, unless another thread is writing. The only thread that
    /// has the lock may say that it `is_alone`, and is spared an atomic exchange.
    #[inline]
    pub fn write(&self, is_alone: bool, write: impl FnOnce(u16, &mut Words<N>) -> u16) {
        let head = self.head.load(Relaxed) & !WRITING;
        if is_alone || self.head.compare_exchange(head, head | WRITING, Acquire, Relaxed).is_ok() {
            fence(Release);
            let tag = write(head as u16, &mut Words(&self.words));
            self.head.store((head & !(WRITING - 1)).wrapping_add(2 * WRITING) | u64::from(tag), Release);
        }
    }
}
