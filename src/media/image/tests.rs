use base64::Engine as _;

use super::*;

const RED: [u8; 4] = [0xE5, 0x39, 0x35, 0xFF];

fn tagged(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/data/media/tagged/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn svg(inner: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24">{inner}</svg>"#)
}

fn embedding(kind: &str, bytes: &[u8]) -> String {
    let data = base64::prelude::BASE64_STANDARD.encode(bytes);
    svg(&format!(r#"<image width="24" height="24" href="data:image/{kind};base64,{data}"/>"#))
}

fn pixels(bytes: &[u8]) -> Pixmap {
    Image::decode(bytes).unwrap().fitted(24).unwrap()
}

/// Also within what it embeds.
fn tells_secrets(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let mut embedded = text.split("base64,").skip(1).map(|rest| rest.split('"').next().unwrap());
    text.contains("PRIVATE")
        || embedded.any(|data| tells_secrets(&base64::prelude::BASE64_STANDARD.decode(data).unwrap()))
}

#[test]
fn colours_of_newer_css_are_drawn() {
    let square = |attributes: &str| format!(r#"<rect width="24" height="24" {attributes}/>"#);
    for inner in [
        square(r#"fill="var(--fill-0, #E53935)""#),
        square(r#"fill="var(--a, var(--b, rgb(229, 57, 53)))""#),
        square(
            r##"fill="#000" style="fill:#E53935;fill:color(display-p3 0.898 0.224 0.208);fill-opacity:1;""##,
        ),
        square(r#"style="fill: light-dark(rgb(229, 57, 53), rgb(255, 120, 110));""#),
        square(r#"fill="blue" style="fill: rgb(229 57 53 / 100%)""#),
        square(r#"fill="oklch(0.60834 0.20895 27.0276)""#),
        square(r##"fill="#E53935 icc-color(press, 0, 1, 1, 0)""##),
        square(r##"fill="none" stroke="currentcolor" stroke-width="99" color="var(--ink, #E53935)""##),
        format!(
            "<style>/* }} */ :root {{ --ink: #E53935 }} @media print {{ .a {{ fill: blue }} }} .b, .a {{ fill: var(--ink) }}</style>{}",
            square(r#"class="a""#)
        ),
        format!(
            "<style>#a {{ fill: #E53935 !important }} rect {{ fill: blue }}</style>{}",
            square(r#"id="a" style="fill: lime""#)
        ),
        format!(
            r#"<g style="--ink: #E53935"><g style="--ink: blue"/>{}</g>"#,
            square(r#"fill="var(--ink)""#)
        ),
        format!(
            r#"<linearGradient id="g"><stop stop-color="var(--a, #E53935)"/></linearGradient>{}"#,
            square(r#"style="fill: url('#g')""#)
        ),
    ] {
        let image = Image::decode(svg(&inner).as_bytes()).unwrap();
        assert_eq!(
            (&image.fitted(24).unwrap().data()[..4], &*image.omissions),
            (&RED[..], &[][..]),
            "{inner}"
        );
    }
    for color in ["var(--unknown)", "color-mix(in srgb, red, blue)", "reddish"] {
        let image = Image::decode(svg(&square(&format!(r#"fill="{color}""#))).as_bytes()).unwrap();
        assert!(image.omissions[0].contains(&color[..7]), "{:?}", image.omissions);
    }
}

#[test]
fn simplifying_changes_no_built_in_picture() {
    let art = crate::media::assets::Art::built_in();
    for name in art.sprite_names().filter(|name| name.ends_with(".svg")) {
        let bytes = art.source(name).unwrap().1;
        let tree = resvg::usvg::Tree::from_data(&bytes, &Default::default(), &Default::default()).unwrap();
        assert!(Image::new(Content::of_tree(tree, 0)).fitted(24).unwrap() == pixels(&bytes), "{name}");
    }
}

#[test]
fn a_bitmap_or_a_pattern_within_an_svg_has_the_limit_of_any_picture() {
    let mut vast = tagged("palette.png");
    vast[16..20].copy_from_slice(&40_000_u32.to_be_bytes());
    let pattern = r#"<pattern id="p" width="90000" height="90000" patternUnits="userSpaceOnUse"><path d="M0 0H9V9Z"/></pattern><path d="M0 0H9V9Z" fill="url(#p)"/>"#;
    for text in
        [embedding("png", &vast), embedding("svg+xml", embedding("png", &vast).as_bytes()), svg(pattern)]
    {
        assert!(
            Image::decode(text.as_bytes()).err().unwrap().to_string().contains("past the limit of 8,192")
        );
    }
}

#[test]
fn a_picture_looks_the_same_without_its_metadata() {
    let drawing = r##"<?xml version="1.0"?><!-- PRIVATE --><!DOCTYPE svg [<!ENTITY note "PRIVATE">]>
        <svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:editor="PRIVATE"
            editor:docname="PRIVATE" content="PRIVATE" width="24" height="24" data-overhang="2">
        <title>PRIVATE</title><desc>&note;</desc><metadata><editor:by>PRIVATE</editor:by></metadata><editor:view a="PRIVATE"/>
        <style>/* PRIVATE */ .PRIVATE { fill: url(#PRIVATE-ink); font-family: PRIVATE }</style>
        <linearGradient id="PRIVATE-ink"><stop stop-color="red"/><stop offset="1" stop-color="blue"/></linearGradient>
        <g style="display:none"><path d="M0 0 PRIVATE"/></g><text>PRIVATE</text><image href="/home/PRIVATE.png"/>
        <g display="none"><path id="PRIVATE-shape" class="PRIVATE" d="M0 0H20V20Z"/></g>
        <a href="PRIVATE" data-name="PRIVATE" id="PRIVATE"><use xlink:href="#PRIVATE-shape" aria-label="PRIVATE"/></a></svg>"##;
    let mut files =
        ["turned.png", "turned.jpg", "turned.webp", "cmyk.jpg", "palette.png"].map(tagged).to_vec();
    let mut damaged = tagged("turned.png");
    let note = memchr::memmem::find(&damaged, b"note").unwrap();
    damaged[note] = b'v';
    files.extend([damaged, drawing.into(), embedding("svg+xml", drawing.as_bytes()).into()]);
    files.extend(
        [("jpeg", "turned.jpg"), ("png", "turned.png"), ("gif", "embedded.gif")]
            .map(|(kind, name)| embedding(kind, &tagged(name)).into()),
    );
    for (index, file) in files.into_iter().enumerate() {
        let bare = without_metadata(file.clone());
        assert!(tells_secrets(&file) && !tells_secrets(&bare), "{index}");
        assert!(
            pixels(&file).data().iter().any(|byte| *byte > 0) && pixels(&bare) == pixels(&file),
            "{index}"
        );
        assert_eq!(Image::decode(&bare).unwrap().overhang, Image::decode(&file).unwrap().overhang);
        assert!(index > 4 || bare.len() < file.len(), "{index}");
    }
    assert_eq!(Image::decode(&without_metadata(tagged("turned.webp"))).unwrap().size, Point::new(16.0, 24.0));
    assert_eq!(without_metadata(b"PRIVATE".to_vec()), b"");
}

#[test]
fn a_picture_that_the_cache_let_go_of_is_read_again() {
    let mut image = Image::cached(|| Ok(tagged("turned.png"))).unwrap();
    image.slot = Slot::new();
    assert!(!image.is_in_memory());
    assert!(image.fitted(24).unwrap() == pixels(&tagged("turned.png")) && image.is_in_memory());
}

#[test]
fn a_small_sprite_needs_no_full_size_pixels() {
    let png = Pixmap::new(256, 256).unwrap().encode_png().unwrap();
    let mut image = Image::cached(move || Ok(png.clone())).unwrap();
    image.fitted(24).unwrap();
    let halving = image.slot.get(3).unwrap();
    image.slot = Slot::new();
    image.slot.set(3, halving);
    assert!(image.fitted(12).is_some() && image.tile(0.1).is_some() && !image.is_in_memory());
}

#[test]
fn a_style_is_drawn_or_gets_a_warning() {
    let styled = |sheet: &str| {
        let inner = format!(r#"<style>{sheet}</style><g><rect class="a" width="1em" height="24"/></g>"#);
        Image::decode(svg(&inner.replace("INK", "#E53935")).as_bytes()).unwrap()
    };
    for sheet in [
        "@media screen { rect { fill: INK } }",
        "@media print, only screen and (prefers-color-scheme: light) { rect { fill: INK } }",
        "rect { fill: INK } @media (prefers-color-scheme: dark) { rect { fill: blue } }",
        "@supports (fill: red) { @layer a { .a { fill: INK } } }",
        "rect { fill: INK } @layer a { .a { fill: blue } }",
        "@layer a, b; @layer b { rect { fill: INK } } @layer a { .a { fill: blue } }",
        "rect { FILL: INK !IMPORTANT } .a { fill: blue }",
        r"g { font-family: Bob\'s } @font-face { font-family: 'Bob\'s' } .a { fill: INK }",
    ] {
        let image = styled(sheet);
        assert_eq!(
            (&image.fitted(24).unwrap().data()[..4], &*image.omissions),
            (&RED[..], &[][..]),
            "{sheet}"
        );
    }
    for sheet in ["g { font: bold 24px serif }", "rect { width: 24px }"] {
        assert!(styled(sheet).fitted(24).unwrap().pixels().iter().all(|pixel| pixel.is_opaque()), "{sheet}");
    }
    for sheet in [
        "rect:last-child { fill: red }",
        "g ~ g { fill: red }",
        "@media (min-width: 9px) { rect { fill: red } }",
        "@container (width > 9px) { rect { fill: red } }",
        "g { rect { fill: red } }",
    ] {
        assert!(styled(sheet).omissions.concat().contains(&sheet[..5]), "{sheet}");
    }
    let warning = |user: &str| {
        let inner = format!(r#"<g style="--c: red"><path id="s" fill="var(--c)" d="M0 0H9V9Z"/>{user}</g>"#);
        Image::decode(svg(&inner).as_bytes()).unwrap().omissions.concat()
    };
    assert!(warning(r##"<use href="#s" style="--c: blue"/>"##).contains("--c"));
    assert!(warning(r##"<g style="--c: blue"><use href="#s"/></g>"##).contains("--c"));
    assert_eq!(warning(r##"<use href="#s"/>"##), "");
}

#[test]
fn what_an_svg_does_not_draw_is_left_out_and_the_rest_looks_the_same() {
    for inner in [
        r#"<g display="none"><linearGradient id="q"/><path SECRET fill="url(#q)"/></g><path SEEN/>"#,
        r##"<g display="none"><path SECRET/><path id="a" SEEN/></g><use href="#a"/>"##,
        r##"<symbol id="a"><path id="b" SECRET/></symbol><defs><use href="#b"/></defs><path SEEN/>"##,
        r#"<g opacity="0"><path SECRET/></g><path SECRET style="opacity: 0.0"/><path SEEN/>"#,
        r#"<g visibility="hidden"><path SECRET/><path SEEN visibility="visible"/></g>"#,
        r##"<g visibility="hidden"><path id="a" SEEN/><path SECRET/></g><use href="#a"/>"##,
        r#"<g fill="none"><path SECRET/><path SEEN stroke="red"/></g><path SECRET fill-opacity="0"/>"#,
        r#"<switch><path SECRET opacity="0"/><circle r="30"/></switch><path SEEN/>"#,
        r#"<g display="none" fill="red"><path SECRET/><pattern id="p" width="1" height="1"><path SEEN/></pattern></g><circle r="9" fill="url(#p)"/>"#,
        r#"<clipPath id="c"><path SEEN fill="none"/></clipPath><g clip-path="url(#c)"><circle r="30"/><path SECRET opacity="0"/></g>"#,
        r#"<filter id="f"><feFlood flood-color="red" result="777"/><feFlood/><feBlend in="SourceGraphic" in2="777"/></filter><g filter="url(#f)"><path SEEN opacity="0"/><circle r="3"/></g>"#,
    ] {
        let text = svg(&inner.replace("SECRET", r#"d="M0 0H777V9Z""#).replace("SEEN", r#"d="M0 0H20V20Z""#));
        let bare = without_metadata(text.clone().into());
        assert!(!String::from_utf8_lossy(&bare).contains("777"), "{inner}");
        let tree = resvg::usvg::Tree::from_data(text.as_bytes(), &Default::default(), &Default::default());
        let original = Image::new(Content::of_tree(tree.unwrap(), 0)).fitted(24).unwrap();
        assert!(original.data().iter().any(|byte| *byte > 0) && pixels(&bare) == original, "{inner}");
    }
}
