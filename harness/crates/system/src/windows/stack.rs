//! The stack, which on Windows is a number in the program's file. Setting it there works for any compiler.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use crate::patiently;
use harness_text::ByteSize;

/// Where the first header says where the PE header is.
const POINTER_TO_HEADER: u64 = 0x3C;
/// Offsets from the PE header: the number that tells 32 bits from 64, and `SizeOfStackReserve`.
const MAGIC: u64 = 24;
const STACK_RESERVE: u64 = MAGIC + 72;

/// Lets a binary's stack grow to `size`, which costs only address space. A language that builds no
/// binary, or one in another format, is left as it is.
pub fn reserve_stack(binary: &Path, size: ByteSize) -> io::Result<()> {
    let reserved = patiently(|| File::options().read(true).write(true).open(binary))
        .and_then(|mut file| raise_reserve(&mut file, size));
    match reserved {
        Err(error)
            if matches!(
                error.kind(),
                io::ErrorKind::NotFound | io::ErrorKind::UnexpectedEof
            ) =>
        {
            Ok(())
        }
        other => other,
    }
}

fn raise_reserve(file: &mut (impl Read + Write + Seek), size: ByteSize) -> io::Result<()> {
    let mut number = |offset, width: usize| {
        let mut bytes = [0; 8];
        file.seek(SeekFrom::Start(offset))?;
        file.read_exact(&mut bytes[..width])
            .map(|()| u64::from_le_bytes(bytes))
    };
    let header = number(POINTER_TO_HEADER, 4)?;
    if !number(0, 2)?.to_le_bytes().starts_with(b"MZ")
        || !number(header, 4)?.to_le_bytes().starts_with(b"PE\0\0")
    {
        return Ok(());
    }
    // Every thread reserves as much, the system's own too, and a 32-bit program has only 2 GB to give.
    let (width, most) = match number(header + MAGIC, 2)? {
        0x10B => (4, ByteSize::mb(256)),
        0x20B => (8, ByteSize::mb(64 * 1024)),
        _ => return Ok(()),
    };
    let reserve = size
        .min(most)
        .0
        .next_multiple_of(1 << 16)
        .max(number(header + STACK_RESERVE, width)?);
    file.seek(SeekFrom::Start(header + STACK_RESERVE))?;
    file.write_all(&reserve.to_le_bytes()[..width])
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Headers with ones in every byte that must not change.
    fn image(magic: u16, reserve: &[u8]) -> Vec<u8> {
        let mut bytes = vec![0xFF; 512];
        let fields: [(usize, &[u8]); 5] = [
            (0, b"MZ"),
            (60, &[128, 0, 0, 0]),
            (128, b"PE\0\0"),
            (152, &magic.to_le_bytes()),
            (224, reserve),
        ];
        for (offset, field) in fields {
            bytes[offset..][..field.len()].copy_from_slice(field);
        }
        bytes
    }

    #[test]
    fn only_the_reserve_changes_and_it_only_grows() {
        let narrow = |megabytes: u32| image(0x10B, &(megabytes << 20).to_le_bytes());
        let wide = |megabytes: u64| image(0x20B, &(megabytes << 20).to_le_bytes());
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("Main.exe");
        reserve_stack(&path, ByteSize::mb(64)).unwrap();
        assert!(!path.exists());
        for (before, megabytes, after) in [
            (wide(1), 8192, wide(8192)),
            (wide(512), 64, wide(512)),
            (narrow(2), 128, narrow(128)),
            (narrow(2), 1024, narrow(256)),
            (image(0x107, &[]), 64, image(0x107, &[])),
            (wide(1)[..226].to_vec(), 64, wide(1)[..226].to_vec()),
            (b"echo hello\n".repeat(50), 64, b"echo hello\n".repeat(50)),
        ] {
            std::fs::write(&path, before).unwrap();
            reserve_stack(&path, ByteSize::mb(megabytes)).unwrap();
            assert_eq!(std::fs::read(&path).unwrap(), after);
        }
    }
}
