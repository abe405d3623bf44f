//! A case file as the judge would send it: no byte-order mark, UTF-8, plain blanks, LF, and a final newline.

use std::fs::File;
use std::io::{self, BufRead, Read, Seek, SeekFrom, Write};
use std::path::Path;

use encoding_rs::{Decoder, UTF_8};
use memchr::memmem;

use crate::decode::{editors_encoding, room_for};

const CHUNK: usize = 64 * 1024;
/// Most cases are tiny, and never pay for the full buffer.
const FIRST_CHUNK: usize = 4 * 1024;
const UTF8_MARK: &[u8] = "\u{feff}".as_bytes();
const NO_BREAK_SPACE: &[u8] = "\u{a0}".as_bytes();

pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    reader(Box::new(File::open(path)?))
}

/// Cleans a stream as it is read. Bytes that are not text pass unchanged, and nothing stays nothing.
pub fn reader<'a>(source: Box<dyn Read + 'a>) -> io::Result<Box<dyn Read + 'a>> {
    Ok(Box::new(UnixLines::new(Decoded::new(source))))
}

/// A program's output, converted only if its answer's file is. So printing that file's very bytes is right.
pub struct LikeAnswer<'a> {
    output: Box<dyn Read + 'a>,
    /// It is looked at once the output has more than ASCII, which is rare.
    answer: Option<&'a Path>,
    plain_bytes: usize,
}

impl<'a> LikeAnswer<'a> {
    pub fn new(output: impl Read + 'a, answer: &'a Path) -> Self {
        Self {
            output: Box::new(output),
            answer: Some(answer),
            plain_bytes: 0,
        }
    }
}

impl Read for LikeAnswer<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        /// An output that begins with this much ASCII is numbers, and not worth a look at every byte.
        const ENOUGH: usize = 1 << 20;
        let count = self.output.read(buffer)?;
        let has_more_than_ascii = self.plain_bytes < ENOUGH && !buffer[..count].is_ascii();
        let Some(answer) = self.answer.take_if(|_| has_more_than_ascii) else {
            self.plain_bytes = self.plain_bytes.saturating_add(count);
            return Ok(count);
        };
        let mut answer = Decoded::new(File::open(answer)?);
        copy_in_bulk(&mut answer, &mut io::sink())?;
        if !answer.is_converted {
            return Ok(count);
        }
        let start = io::Cursor::new(buffer[..count].to_vec());
        let rest = std::mem::replace(&mut self.output, Box::new(io::empty()));
        self.output = Box::new(Decoded::new(start.chain(rest)));
        self.output.read(buffer)
    }
}

/// Whether [`reader`] would change nothing, so that the file itself can be handed to a program.
pub fn is_clean(source: &mut dyn Read) -> io::Result<bool> {
    let (mut source, mut buffer) = (Decoded::new(source), vec![0; FIRST_CHUNK]);
    loop {
        let count = source.read(&mut buffer)?;
        if source.is_changed
            || source.is_converted
            || memchr::memchr(b'\r', &buffer[..count]).is_some()
        {
            return Ok(false);
        }
        if count == 0 {
            return Ok(true);
        }
        if count == buffer.len() {
            buffer.resize(CHUNK, 0);
        }
    }
}

/// A quicker way to learn that a large file is clean, by reading both its halves at once. `false` proves nothing.
pub fn is_large_and_plain(path: &Path, length: u64) -> io::Result<bool> {
    const LARGE: u64 = 4 << 20;
    let last_plain_byte = |from: u64, to: u64| -> io::Result<Option<u8>> {
        let mut file = File::open(path)?;
        file.seek(SeekFrom::Start(from))?;
        let (mut part, mut buffer, mut last) = (file.take(to - from), vec![0; CHUNK], None);
        while let count @ 1.. = part.read(&mut buffer)? {
            let read = &buffer[..count];
            if !read.is_ascii() || memchr::memchr(b'\r', read).is_some() {
                return Ok(None);
            }
            last = read.last().copied();
        }
        Ok(last)
    };
    if length < LARGE {
        return Ok(false);
    }
    std::thread::scope(|threads| {
        let first_half = threads.spawn(|| last_plain_byte(0, length / 2));
        let ends_well = last_plain_byte(length / 2, length)? == Some(b'\n');
        Ok(ends_well && matches!(first_half.join(), Ok(Ok(Some(_)))))
    })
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

/// Makes text UTF-8 with plain blanks, and adds a missing final newline.
struct Decoded<R> {
    source: R,
    content: Content,
    /// Converted, and not yet read.
    pending: io::Cursor<Vec<u8>>,
    last: Option<u8>,
    /// It lost its byte-order mark, or got its final newline.
    is_changed: bool,
    /// It had another encoding, or no-break spaces.
    is_converted: bool,
}

/// What a stream has shown itself to be. The chunk with its first byte outside ASCII decides.
enum Content {
    AsciiSoFar,
    Utf8,
    Encoded(Decoder),
    /// It is no text, or it has ended.
    Untouched,
}

impl<R: Read> Decoded<R> {
    fn new(source: R) -> Self {
        Self {
            source,
            content: Content::AsciiSoFar,
            pending: io::Cursor::default(),
            last: None,
            is_changed: false,
            is_converted: false,
        }
    }

    fn decode(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.pending.read(buffer)?;
            if count > 0 {
                return Ok(count);
            }
            let count = self.source.read(buffer)?;
            let read = &buffer[..count];
            let stays = match self.content {
                Content::AsciiSoFar => read.is_ascii(),
                Content::Utf8 => memchr::memchr(NO_BREAK_SPACE[0], read).is_none(),
                Content::Encoded(_) => false,
                Content::Untouched => true,
            };
            if stays {
                return Ok(count);
            }
            self.convert_chunk(read)?;
        }
    }

    /// Fills `pending` from `start` and what follows it.
    fn convert_chunk(&mut self, start: &[u8]) -> io::Result<()> {
        let mut chunk = start.to_vec();
        chunk.reserve(CHUNK + 1);
        let is_last = self
            .source
            .by_ref()
            .take(CHUNK as u64)
            .read_to_end(&mut chunk)?
            < CHUNK;
        if chunk.last() == NO_BREAK_SPACE.first() {
            self.source.by_ref().take(1).read_to_end(&mut chunk)?;
        }
        if let Content::AsciiSoFar = self.content {
            // After other bytes, what looks like a byte-order mark is none.
            let evidence = [self.last.as_slice(), &chunk].concat();
            self.content = match editors_encoding(&evidence, is_last) {
                Some(encoding) if encoding == UTF_8 => Content::Utf8,
                Some(encoding) => Content::Encoded(encoding.new_decoder_with_bom_removal()),
                None => Content::Untouched,
            };
            if evidence.starts_with(UTF8_MARK) {
                chunk.drain(..UTF8_MARK.len());
                self.is_changed = true;
            }
        }
        if let Content::Encoded(decoder) = &mut self.content {
            let mut text = String::with_capacity(room_for(&chunk));
            let _ = decoder.decode_to_string(&chunk, &mut text, is_last);
            (chunk, self.is_converted) = (text.into_bytes(), true);
        }
        if !matches!(self.content, Content::Untouched)
            && memmem::find(&chunk, NO_BREAK_SPACE).is_some()
        {
            (chunk, self.is_converted) = (with_plain_blanks(&chunk), true);
        }
        if is_last {
            self.content = Content::Untouched;
        }
        self.pending = io::Cursor::new(chunk);
        Ok(())
    }
}

/// A browser copies some of a page's blanks as no-break spaces, which no program takes for blanks.
fn with_plain_blanks(text: &[u8]) -> Vec<u8> {
    let (mut plain, mut from) = (Vec::with_capacity(text.len()), 0);
    for at in memmem::find_iter(text, NO_BREAK_SPACE) {
        plain.extend(&text[from..at]);
        plain.push(b' ');
        from = at + NO_BREAK_SPACE.len();
    }
    plain.extend(&text[from..]);
    plain
}

impl<R: Read> Read for Decoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if buffer.is_empty() {
            return Ok(0);
        }
        let mut count = self.decode(buffer)?;
        if count == 0 && self.last.is_some_and(|last| last != b'\n') {
            (buffer[0], count, self.is_changed) = (b'\n', 1, true);
        }
        self.last = buffer[..count].last().copied().or(self.last);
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
        let forms: [Vec<u8>; 5] = [
            "3\u{a0}가😀\n4\n".into(),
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
    fn text_is_converted_wherever_the_chunks_end() {
        for before in [0, 1, FIRST_CHUNK - 1, CHUNK - 1, CHUNK] {
            let clean = "1".repeat(before) + &"똠방 각하 ".repeat(12_000) + "\n";
            let cp949 = encoding_rs::EUC_KR.encode(&clean).0.into_owned();
            assert!(is_clean(&mut clean.as_bytes()).unwrap());
            for saved in [cp949, clean.replace(' ', "\u{a0}").into()] {
                assert!(!is_clean(&mut &saved[..]).unwrap());
                for chunk in [1, 2, 3, 4, 5, CHUNK] {
                    assert!(
                        cleaned(&saved, chunk) == clean.as_bytes(),
                        "{before} {chunk}"
                    );
                }
            }
        }
    }

    #[test]
    fn bytes_that_are_no_text_stay() {
        let every_byte = Vec::from_iter((0..=255).filter(|&it| it != b'\r').chain([b'\n']));
        for saved in [
            &every_byte[..],
            b"\0\x01\xb0\xa1\n",
            b"\0\xc2\xa0\n",
            b"\xc2\xa0\xff\n",
            b"1\xff\xfe12\n",
            b"caf\xe9\n",
            b"\xb0\n",
        ] {
            assert!(is_clean(&mut &saved[..]).unwrap(), "{saved:?}");
            assert_eq!(cleaned(saved, CHUNK), saved);
        }
    }

    #[test]
    fn only_line_ends_change() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..20_000 {
            let saved: Vec<u8> = (0..random.usize(..40))
                .map(|_| b"\r\r\n\n a\xff\0"[random.usize(..8)])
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
