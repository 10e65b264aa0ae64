//! Bytes to text.

use std::borrow::Cow;

use chardetng::EncodingDetector;
use encoding_rs::Encoding;

use crate::error::ReadError;

/// The most bytes in any input: 64 MiB.
pub const MAX_INPUT_BYTES: usize = 64 << 20;

/// How many bytes the detector is shown, since it is slow.
const SAMPLE: usize = 256 << 10;

/// The text of a file in UTF-8, in UTF-16 with a byte order mark, or in a legacy code page.
///
/// It refuses input that is empty, binary or longer than [`MAX_INPUT_BYTES`].
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    decode_as(bytes, detect(bytes, None), "check that it is the right file, and save it as UTF-8 text")
        .map(|(text, _)| text)
}

pub(crate) fn check_size(bytes: &[u8]) -> Result<(), ReadError> {
    if bytes.len() <= MAX_INPUT_BYTES {
        return Ok(());
    }
    Err(ReadError::new("the input is past the limit of 64 MiB").with_help("check that it is the right file"))
}

/// The text, and the encoding that it was in. A byte order mark overrules the one that is given. `cure` is
/// for bytes that are no text.
pub(crate) fn decode_as<'a>(
    bytes: &'a [u8],
    encoding: &'static Encoding,
    cure: &str,
) -> Result<(Cow<'a, str>, &'static Encoding), ReadError> {
    check_size(bytes)?;
    let (text, encoding, malformed) = encoding.decode(bytes);
    if malformed || text.contains('\0') {
        return Err(ReadError::new("this is binary data, or text in an unknown encoding").with_help(cure));
    }
    if text.trim().is_empty() {
        return Err(ReadError::new("the input is empty").with_help("check that it is the right file, and was saved"));
    }
    // Some Mac programs end lines with a carriage return alone.
    Ok((if text.contains('\r') && !text.contains('\n') { text.replace('\r', "\n").into() } else { text }, encoding))
}

/// The detector's guess, which leans to the code page that is usual under a country's `domain`.
pub(crate) fn detect(bytes: &[u8], domain: Option<&[u8]>) -> &'static Encoding {
    let rest = &bytes[Encoding::ascii_valid_up_to(bytes).saturating_sub(64)..];
    let mut detector = EncodingDetector::new();
    detector.feed(&rest[..rest.len().min(SAMPLE)], rest.len() <= SAMPLE);
    detector.guess(domain, true)
}
