use super::clip::Clip;
use super::mixer::{CEILING, MAX_VOICES};
use super::recipes::{RECIPES, built_in_clip};
use super::*;
use crate::Project;
use crate::media::assets::{Music, Sounds};
use crate::runtime::prefab::built_in_sounds;
use crate::scene::{Cues, sound_of};

const RATE: u32 = 12_000;

fn wav(bits: u16, channels: u16, samples: impl IntoIterator<Item = i32>) -> Vec<u8> {
    let width = usize::from(bits / 8);
    // Samples of 8 bits have no sign.
    let stored =
        |sample: i32| (sample + if bits == 8 { 128 } else { 0 }).to_le_bytes().into_iter().take(width);
    let format = [1, channels, 44_100, 0, 0, 0, channels * bits / 8, bits].map(u16::to_le_bytes).concat();
    let data: Vec<u8> = samples.into_iter().flat_map(stored).collect();
    chunk(b"RIFF", &[&b"WAVE"[..], &chunk(b"fmt ", &format), &chunk(b"data", &data)].concat())
}

fn chunk(id: &[u8; 4], content: &[u8]) -> Vec<u8> {
    [id, &(content.len() as u32).to_le_bytes(), content, &[0][..content.len() % 2]].concat()
}

fn mixer(volumes: [f32; 2]) -> Mixer {
    let mut mixer = Mixer::default();
    mixer.volumes = volumes;
    mixer
}

fn peak_of_next(mixer: &mut Mixer, frames: u32) -> f32 {
    let mut frames = vec![[0.0; 2]; frames as usize];
    mixer.mix(RATE, &mut frames);
    frames.as_flattened().iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

#[test]
fn every_built_in_sound_is_short_is_heard_and_has_no_click_at_either_end() {
    for (name, ..) in RECIPES {
        let samples: Vec<_> =
            built_in_clip(name).unwrap().frames.iter().map(|frame| f64::from(frame[0]) / 32768.0).collect();
        let (peak, mean) = (
            samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak)),
            samples.iter().sum::<f64>() / samples.len() as f64,
        );
        assert!(
            samples.len() < 2 * 44_100 && (0.1..0.95).contains(&peak) && mean.abs() < 0.01,
            "{name}: {peak} {mean}"
        );
        assert!(samples[0].abs() < 0.002 && samples[samples.len() - 1].abs() < 0.002, "{name}");
    }
    assert!(built_in_sounds().all(|sound| {
        ["hit", "break"].iter().all(|occasion| built_in_clip(&format!("{sound}-{occasion}")).is_some())
    }));
}

#[test]
fn a_collapse_of_200_blocks_neither_clips_nor_buzzes() {
    let blocks = (0..200).map(|index| {
        format!(
            "{}-box {} {} 0 size=(24,24) health=2\n",
            ["wood", "stone", "glass"][index % 3],
            500 + index % 20 * 30,
            400 - index / 20 * 34
        )
    });
    let (mut game, mut cues, sounds) =
        (crate::testing::game(&blocks.collect::<String>()), Cues::default(), Sounds::default());
    let (mut mixer, mut peak, mut pitches, mut asked, mut started) =
        (mixer([1.0; 2]), 0.0_f32, Vec::new(), 0, 0);
    for _ in 0..150 {
        game.step();
        cues.note_step(&game);
        for sound in cues
            .last(1, game.steps())
            .iter()
            .filter_map(|cue| sound_of(cue, game.world(), game.settings().view))
        {
            let before = mixer.voices();
            mixer.play(sounds.clip(&sound.name).unwrap(), &sound);
            (asked, started) = (asked + 1, started + mixer.voices() - before);
            pitches.push(sound.pitch.to_bits());
            assert!(mixer.voices() <= MAX_VOICES);
        }
        peak = peak.max(peak_of_next(&mut mixer, RATE / 60));
    }
    pitches.sort_unstable();
    pitches.dedup();
    assert!(peak > 0.4 && peak <= CEILING + 1e-6, "{peak}");
    assert!(
        asked > 200 && started < asked / 3 && pitches.len() > asked / 2,
        "{asked} {started} {}",
        pitches.len()
    );
}

#[test]
fn sound_and_music_have_their_own_volumes_and_music_loops() {
    let clip = std::sync::Arc::new(Clip { rate: RATE, frames: vec![[8192; 2]; 100] });
    let mut mixer = mixer([1.0, 0.5]);
    mixer.play(clip.clone(), &Sound::named(""));
    mixer.play_music(Some(clip));
    assert_eq!([100, 1000].map(|frames| (peak_of_next(&mut mixer, frames) * 1000.0).round()), [375.0, 125.0]);
    mixer.play_music(None);
    peak_of_next(&mut mixer, RATE / 2);
    assert_eq!(peak_of_next(&mut mixer, 10), 0.0);
}

#[test]
fn a_projects_file_replaces_a_sound_and_one_that_cannot_be_played_is_a_problem() {
    let project = Project::in_memory([
        ("assets/Sounds/Launch.WAV", wav(24, 2, [1 << 22, -(1 << 21)])),
        ("assets/gong.wav", wav(8, 1, [64])),
        ("assets/music.ogg", include_bytes!("../../../tests/data/tone.ogg").to_vec()),
        ("assets/blast.wav", b"some notes in disguise".to_vec()),
        ("assets/cut.wav", wav(16, 1, [1; 50])[..60].to_vec()),
        ("assets/._gong.wav", b"left by macOS".to_vec()),
    ]);
    let sounds = &project.art.sounds;
    assert_eq!(sounds.clip("launch").unwrap().frames, [[16384, -8192]]);
    assert_eq!(sounds.clip("gong-break").unwrap().frames, [[16384; 2]]);
    assert!(sounds.clip(Music::Menus.name_in(sounds)).unwrap().frames.iter().any(|frame| frame[0] > 8000));
    assert_eq!(sounds.clip("blast").unwrap().frames, built_in_clip("blast").unwrap().frames);
    let problems: Vec<_> = project.problems().map(|(_, problem)| &problem.message).collect();
    assert!(
        problems.len() == 2
            && problems[0].ends_with("no WAV, Ogg Vorbis, MP3 or FLAC file")
            && problems[1].contains("cut.wav"),
        "{problems:?}"
    );
    let problems =
        project.check(&crate::testing::level("wood-box 0 0 0 sound=gong\npig 99 0 0 sound=gang\n"));
    assert!(
        problems.len() == 1
            && problems[0].problem.message.contains("`gang`")
            && problems[0].problem.message.contains("`gong`")
    );
}

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/data/media/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

const TAGGED: [&str; 8] =
    ["tone.wav", "adpcm.wav", "piped.wav", "rf64.wav", "tone.mp3", "tone.flac", "tone.ogg", "tone.oga"];

#[test]
fn each_format_plays_its_tone() {
    let odd = ["empty-last-page.ogg", "music.mp3", "odd-ixml.wav", "padded-24-bit.wav"];
    for name in odd
        .map(|name| format!("sounds/{name}"))
        .into_iter()
        .chain(TAGGED.map(|name| format!("tagged/{name}")))
    {
        let clip = Clip::decode(&sample(&name)).unwrap_or_else(|cause| panic!("{name}: {cause}"));
        let samples: Vec<_> = clip.frames.iter().map(|frame| i32::from(frame[0])).collect();
        let peak = samples.iter().max().unwrap();
        // Noise would leap from sample to sample.
        let leap =
            samples.windows(2).map(|pair| (pair[0] - pair[1]).abs()).sum::<i32>() / samples.len() as i32;
        assert!(samples.len() >= 1000 && *peak > 3000 && leap < peak / 8, "{name}: {peak} {leap}");
    }
    assert!(Clip::decode(&sample("sounds/music.mp3")[700..]).unwrap().frames.len() > 10_000);
    // No gap is added, so that music loops.
    assert_eq!(Clip::decode(&sample("tagged/tone.mp3")).unwrap().frames.len(), 5513);
    assert!(Clip::decode(&sample("sounds/opus.ogg")).err().unwrap().to_string().contains("save it as"));
}

#[test]
fn ogg_streams_in_a_row_all_play() {
    let frames = |bytes: &[u8]| Clip::decode(bytes).unwrap().frames;
    let (first, second) = (sample("tagged/tone.ogg"), sample("tagged/tone.oga"));
    let chain = without_metadata(&[&*first, &second].concat()).unwrap();
    assert!(frames(&chain) == [frames(&first), frames(&second)].concat());
}

#[test]
fn joined_mp3s_keep_every_frame() {
    let tone = sample("tagged/tone.mp3");
    let frames = |bytes: &[u8]| Clip::decode(bytes).unwrap().frames.len();
    assert!(frames(&tone.repeat(2)) >= 2 * frames(&tone));
}

#[test]
fn a_sound_is_the_same_without_its_tags() {
    let ape = [&b"PRIVATE APETAGEX\xD0\x07\0\0\x28\0\0\0"[..], &[0; 16]].concat();
    let padded_id3 = [&b"TAGPRIVATE"[..], &[0; 118 + 16]].concat();
    let (music, tone) = (sample("sounds/music.mp3"), sample("tagged/tone.mp3"));
    let bare = |name| without_metadata(&sample(name)).unwrap();
    let mut files = TAGGED.map(|name| sample(&format!("tagged/{name}"))).to_vec();
    files.extend([
        [&*music, &ape].concat(),
        [&*music, &padded_id3].concat(),
        [&music[..music.len() - 20], &padded_id3].concat(),
        [&*tone, &padded_id3, &tone].concat(),
        [bare("tagged/tone.flac"), padded_id3.clone()].concat(),
        [bare("tagged/tone.ogg"), padded_id3].concat(),
        [wav(16, 1, [5; 9]), chunk(b"id3 ", b"PRIVATE")].concat(),
    ]);
    for (index, file) in files.iter().enumerate() {
        let bare = without_metadata(file).unwrap();
        let has_tags = |bytes: &[u8]| memchr::memmem::find(bytes, b"PRIVATE").is_some();
        assert!(has_tags(file) && !has_tags(&bare) && bare.len() < file.len(), "{index}");
        assert!(Clip::decode(&bare).unwrap().frames == Clip::decode(file).unwrap().frames, "{index}");
    }
}

#[test]
fn a_sounds_name_matches_however_its_accents_are_stored() {
    for [file, name] in [["cafe\u{301}", "caf\u{e9}"], ["caf\u{e9}", "cafe\u{301}"]] {
        let project = Project::in_memory([(format!("assets/{file}.wav"), wav(16, 1, [7]))]);
        let sounds = &project.art.sounds;
        assert_eq!((sounds.error_of(name), sounds.files_of(&[name].into()).count()), (None, 1));
        assert_eq!(sounds.clip(&format!("{name}-hit")).unwrap().frames, [[7; 2]]);
    }
}

#[test]
#[ignore = "writes each built-in sound to target/sounds/, to be listened to"]
fn write_sounds() {
    std::fs::create_dir_all("target/sounds").unwrap();
    for name in RECIPES.iter().map(|recipe| recipe.0).chain(["menu"]) {
        let samples = built_in_clip(name).unwrap().frames.into_iter().map(|frame| frame[0].into());
        std::fs::write(format!("target/sounds/{name}.wav"), wav(16, 1, samples)).unwrap();
    }
}

#[test]
fn a_long_sound_is_decoded_in_slices_to_the_same_samples() {
    let bytes = wav(16, 1, (0..200_000).map(|index| index % 1000));
    let (mut decoding, mut slices) = (Decoding::new(&bytes).unwrap(), 1);
    while !decoding.advance().unwrap() {
        slices += 1;
    }
    let frames = decoding.finish().unwrap().frames;
    assert!(slices >= 4 && frames.len() == 200_000 && frames[123_456] == [456; 2], "{slices}");
}
