//! Bytes to text.

use std::borrow::Cow;

use chardetng::EncodingDetector;
use encoding_rs::{Encoding, UTF_8};

use crate::ReadError;

/// The most bytes in any input: 64 MiB.
pub const MAX_INPUT_BYTES: usize = 64 << 20;

/// The text of a file in UTF-8, in UTF-16 with a byte order mark, or in a legacy code page.
///
/// It refuses input that is empty, binary or longer than [`MAX_INPUT_BYTES`].
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    if bytes.len() > MAX_INPUT_BYTES {
        return Err(
            ReadError::new("the input is past the limit of 64 MiB").with_help("check that it is the right file")
        );
    }
    let encoding: &Encoding = if str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        // A megabyte tells code pages apart, and the detector is slow.
        let mut detector: EncodingDetector = EncodingDetector::new();
        let from: usize = Encoding::ascii_valid_up_to(bytes).saturating_sub(64);
        detector.feed(&bytes[from..bytes.len().min(from + (1 << 20))], false);
        detector.guess(None, false)
    };
    // A byte order mark overrules the encoding given here.
    let (text, _, malformed) = encoding.decode(bytes);
    if malformed || text.contains('\0') {
        return Err(ReadError::new("this is binary data, or text in an unknown encoding")
            .with_help("check that it is the right file, and save it as UTF-8 text"));
    }
    if text.trim().is_empty() {
        return Err(ReadError::new("the input is empty").with_help("check that it is the right file, and was saved"));
    }
    // Some Mac programs end lines with a carriage return alone.
    Ok(if text.contains('\r') && !text.contains('\n') { text.replace('\r', "\n").into() } else { text })
}
