//! Taking the comments, which hold tags and cover art, out of an Ogg file.

use std::io::{self, Cursor};

use ogg::{OggReadError, PacketReader, PacketWriteEndInfo, PacketWriter};

use super::LAST_FLAC_BLOCK;

/// Its streams of sound, page for page, with their comments emptied.
pub(super) fn removed(bytes: &[u8]) -> Result<Vec<u8>, OggReadError> {
    const NO_VORBIS_COMMENTS: &[u8] = b"\x03vorbis\0\0\0\0\0\0\0\0\x01";
    const FLAC_PADDING: u8 = 1;
    let (mut reader, mut writer) = (PacketReader::new(Cursor::new(bytes)), PacketWriter::new(Vec::new()));
    let (mut vorbis, mut flac) = (None, None);
    loop {
        let packet = match reader.read_packet() {
            Ok(Some(packet)) => packet,
            // A decoder too goes past a damaged page, and stops where the pages do.
            Err(OggReadError::HashMismatch(..)) => continue,
            Ok(None) | Err(OggReadError::NoCapturePatternFound) => break,
            Err(OggReadError::ReadError(error)) if error.kind() == io::ErrorKind::UnexpectedEof => break,
            Err(error) => return Err(error),
        };
        let (stream, position) = (Some(packet.stream_serial()), packet.absgp_page());
        let end = match (packet.last_in_stream(), packet.last_in_page()) {
            (true, _) => PacketWriteEndInfo::EndStream,
            (false, true) => PacketWriteEndInfo::EndPage,
            (false, false) => PacketWriteEndInfo::NormalPacket,
        };
        if packet.first_in_stream() && packet.data.starts_with(b"\x01vorbis") {
            vorbis = stream;
        } else if packet.first_in_stream() && packet.data.starts_with(b"\x7FFLAC") {
            flac = stream;
        }
        let serial = packet.stream_serial();
        let data = match packet.data.first() {
            _ if stream != vorbis && stream != flac => continue,
            Some(3) if stream == vorbis => NO_VORBIS_COMMENTS.to_vec(),
            Some(&kind) if stream == flac && !packet.first_in_stream() && kind != 0xFF => {
                vec![kind & LAST_FLAC_BLOCK | FLAC_PADDING, 0, 0, 0]
            }
            _ => packet.data,
        };
        writer.write_packet(data, serial, end, position)?;
    }
    Ok(writer.into_inner())
}
