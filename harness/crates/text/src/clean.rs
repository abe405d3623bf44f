//! A case file as the judge would send it: no byte-order mark, UTF-8, LF, and a final newline.

use std::fs::File;
use std::io::{self, BufRead, Read, Write};
use std::path::Path;

use encoding_rs::{Decoder, Encoding, UTF_8};

const CHUNK: usize = 64 * 1024;
/// Most cases are tiny, and never pay for the full buffer.
const FIRST_CHUNK: usize = 4 * 1024;

pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    reader(Box::new(File::open(path)?))
}

/// Cleans a stream as it is read. Bytes that are not text pass unchanged, and nothing stays nothing.
pub fn reader<'a>(mut source: Box<dyn Read + 'a>) -> io::Result<Box<dyn Read + 'a>> {
    let mut start = Vec::with_capacity(3);
    source.by_ref().take(3).read_to_end(&mut start)?;
    let (encoding, mark) = Encoding::for_bom(&start).unwrap_or((UTF_8, 0));
    start.drain(..mark);
    let decoder = (encoding != UTF_8).then(|| encoding.new_decoder_without_bom_handling());
    let source = io::Cursor::new(start).chain(source);
    Ok(Box::new(UnixLines::new(Decoded {
        source,
        decoder,
        pending: io::Cursor::default(),
        last: b'\n',
    })))
}

/// Whether [`reader`] would change nothing, so that the file itself can be handed to a program.
pub fn is_clean(source: &mut dyn Read) -> io::Result<bool> {
    let mut buffer = vec![0; FIRST_CHUNK];
    let mut last = None;
    loop {
        let count = source.read(&mut buffer)?;
        let chunk = &buffer[..count];
        if chunk.is_empty() {
            return Ok(matches!(last, None | Some(b'\n')));
        }
        if last.is_none() && Encoding::for_bom(chunk).is_some()
            || memchr::memchr(b'\r', chunk).is_some()
        {
            return Ok(false);
        }
        last = chunk.last().copied();
        if count == buffer.len() {
            buffer.resize(CHUNK, 0);
        }
    }
}

/// Gives how many bytes there were.
pub fn copy_in_bulk(source: &mut dyn Read, sink: &mut dyn Write) -> io::Result<u64> {
    let (mut buffer, mut total) = (vec![0; FIRST_CHUNK], 0);
    loop {
        let count = source.read(&mut buffer)?;
        if count == 0 {
            return Ok(total);
        }
        sink.write_all(&buffer[..count])?;
        total += count as u64;
        if total >= FIRST_CHUNK as u64 {
            buffer.resize(CHUNK, 0);
        }
    }
}

/// Whether two files are equal once both are clean.
pub fn same(a: &Path, b: &Path) -> io::Result<bool> {
    let mut readers = [open(a)?, open(b)?];
    loop {
        let mut chunks = [Vec::new(), Vec::new()];
        for (reader, chunk) in readers.iter_mut().zip(&mut chunks) {
            reader.take(CHUNK as u64).read_to_end(chunk)?;
        }
        if chunks[0] != chunks[1] || chunks[0].is_empty() {
            return Ok(chunks[0] == chunks[1]);
        }
    }
}

/// Copies a text without the blanks at the ends of its lines, and without the line breaks at its end.
pub fn copy_trimmed(source: &mut dyn Read, sink: &mut dyn Write) -> io::Result<()> {
    let (mut sink, mut breaks) = (io::BufWriter::new(sink), 0);
    for line in io::BufReader::new(source).split(b'\n') {
        if let kept @ [_, ..] = line?.trim_ascii_end() {
            for _ in 0..std::mem::take(&mut breaks) {
                sink.write_all(b"\n")?;
            }
            sink.write_all(kept)?;
        }
        breaks += 1_u64;
    }
    sink.flush()
}

/// Turns UTF-16 into UTF-8, and adds a missing final newline.
struct Decoded<R> {
    source: R,
    decoder: Option<Decoder>,
    pending: io::Cursor<Vec<u8>>,
    last: u8,
}

impl<R: Read> Decoded<R> {
    fn decode(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.pending.read(buffer)?;
            if count > 0 {
                return Ok(count);
            }
            let count = self.source.read(buffer)?;
            let Some(decoder) = &mut self.decoder else {
                return Ok(count);
            };
            let mut text = String::with_capacity(count * 3 + 16);
            let _ = decoder.decode_to_string(&buffer[..count], &mut text, count == 0);
            self.pending = io::Cursor::new(text.into_bytes());
            if count == 0 {
                self.decoder = None;
            }
        }
    }
}

impl<R: Read> Read for Decoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut count = self.decode(buffer)?;
        if count == 0 && self.last != b'\n' {
            count = b"\n".as_slice().read(buffer)?;
        }
        self.last = buffer[..count].last().copied().unwrap_or(self.last);
        Ok(count)
    }
}

/// Turns CRLF into LF.
pub struct UnixLines<R> {
    source: R,
    /// A byte that was read only to see whether a CR came before an LF.
    ahead: Option<u8>,
}

impl<R> UnixLines<R> {
    pub fn new(source: R) -> Self {
        Self {
            source,
            ahead: None,
        }
    }
}

impl<R: Read> Read for UnixLines<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(first) = buffer.first_mut() else {
            return Ok(0);
        };
        let count = match self.ahead.take() {
            Some(byte) => {
                *first = byte;
                1
            }
            None => self.source.read(buffer)?,
        };
        if memchr::memchr(b'\r', &buffer[..count]).is_none() {
            return Ok(count);
        }
        let count = drop_carriage_returns(&mut buffer[..count]);
        let mut next = [0];
        // The stripping cannot see past the chunk, whose last byte it always keeps.
        if buffer[count - 1] == b'\r' && self.source.read(&mut next)? == 1 {
            match next {
                [b'\n'] => buffer[count - 1] = b'\n',
                [other] => self.ahead = Some(other),
            }
        }
        Ok(count)
    }
}

/// Removes each CR that stands before an LF, eight bytes at a time, and returns the new length.
fn drop_carriage_returns(bytes: &mut [u8]) -> usize {
    const EACH: u64 = u64::from_le_bytes([1; 8]);
    const LOW: u64 = EACH * 0x7f;
    let (mut read, mut written) = (0, 0);
    while let Some(&[ref chunk @ .., following]) = bytes[read..].first_chunk::<9>() {
        let mut word = u64::from_le_bytes(*chunk);
        let shifted = word >> 8 | u64::from(following) << 56;
        let differences = (word ^ (EACH * 0x0d)) | (shifted ^ (EACH * 0x0a));
        // The top bit of every byte where nothing differs, which is the CR of a CRLF.
        let mut found = !(((differences & LOW) + LOW) | differences | LOW);
        let mut kept = 8;
        loop {
            let below = ((found & found.wrapping_neg()) >> 7).wrapping_sub(1);
            word = word & below | word >> 8 & !below;
            kept -= usize::from(found != 0);
            found = (found & found.wrapping_sub(1)) >> 8;
            if found == 0 {
                break;
            }
        }
        bytes[written..written + 8].copy_from_slice(&word.to_le_bytes());
        (read, written) = (read + 8, written + kept);
    }
    for at in read..bytes.len() {
        if !bytes[at..].starts_with(b"\r\n") {
            bytes[written] = bytes[at];
            written += 1;
        }
    }
    written
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cleaned(saved: &[u8], chunk: usize) -> Vec<u8> {
        let (mut source, mut all, mut buffer) =
            (reader(Box::new(saved)).unwrap(), Vec::new(), vec![0; chunk]);
        while let count @ 1.. = source.read(&mut buffer).unwrap() {
            all.extend(&buffer[..count]);
        }
        all
    }

    #[test]
    fn every_way_of_saving_reads_the_same() {
        let utf16 = |bytes: fn(u16) -> [u8; 2]| {
            "\u{feff}3 가😀\r\n4"
                .encode_utf16()
                .flat_map(bytes)
                .collect()
        };
        let forms: [Vec<u8>; 4] = [
            "\u{feff}3 가😀\n4\n".into(),
            "3 가😀\r\n4\r\n".into(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
        ];
        for saved in forms {
            assert!(!is_clean(&mut &saved[..]).unwrap());
            for chunk in 1..20 {
                assert_eq!(cleaned(&saved, chunk), "3 가😀\n4\n".as_bytes());
            }
        }
    }

    #[test]
    fn only_line_ends_change() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..20_000 {
            let saved: Vec<u8> = (0..random.usize(..40))
                .map(|_| b"\r\r\n\n a\x8d\0"[random.usize(..8)])
                .collect();
            let mut ended = saved.clone();
            ended.extend(saved.last().filter(|&&last| last != b'\n').map(|_| b'\n'));
            let naive: Vec<u8> = (0..ended.len())
                .filter(|&at| !ended[at..].starts_with(b"\r\n"))
                .map(|at| ended[at])
                .collect();
            assert_eq!(cleaned(&saved, random.usize(1..50)), naive, "{saved:?}");
            assert!(!is_clean(&mut &saved[..]).unwrap() || naive == saved);
        }
    }
}
