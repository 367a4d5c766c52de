//! Colours, type and spacing.

use egui::{
    Align2, Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Frame, Margin,
    Painter, Pos2, Shadow, Stroke, TextStyle, Ui, vec2,
};
use lucide_icons::Icon;

pub const PADDING: i8 = 12;
pub const ROW: f32 = 28.0;
pub const FIELD: f32 = 24.0;
const TEXT_FONT: &str = "text";
const GAME_FONT: &str = "game";
const ICON_FONT: &str = "icons";
#[cfg(not(bundled))]
const ICONS: &[u8] = lucide_icons::LUCIDE_FONT_BYTES;
/// `web/build` cuts the font down to the icons that the player names.
#[cfg(bundled)]
const ICONS: &[u8] = include_bytes!(env!("TOPPLE_ICON_FONT"));

pub struct Theme {
    pub bars: Color32,
    pub panel: Color32,
    pub field: Color32,
    pub hover: Color32,
    pub text: Color32,
    pub muted: Color32,
    /// Selected, active, overridden or Play, and nothing else.
    pub accent: Color32,
    pub error: Color32,
    pub warning: Color32,
    pub good: Color32,
}

const fn rgb(hex: u32) -> Color32 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

/// Marks on the canvas keep these colours in either theme.
pub const DARK: Theme = Theme {
    bars: rgb(0x16181F),
    panel: rgb(0x1F222B),
    field: rgb(0x2B2F3B),
    hover: rgb(0x373C4B),
    text: rgb(0xE9EBF1),
    muted: rgb(0xA0A7B8),
    accent: rgb(0xA394FF),
    error: rgb(0xFF7373),
    warning: rgb(0xF5B84A),
    good: rgb(0x5FD39A),
};

const LIGHT: Theme = Theme {
    bars: rgb(0xE4E6EC),
    panel: rgb(0xF6F7FA),
    field: rgb(0xFFFFFF),
    hover: rgb(0xDDE0E8),
    text: rgb(0x1F222B),
    muted: rgb(0x5A6173),
    accent: rgb(0x5B45D6),
    error: rgb(0xC22E3A),
    warning: rgb(0x8A5A00),
    good: rgb(0x17754A),
};

impl Theme {
    pub fn of(ui: &Ui) -> &'static Self {
        if ui.visuals().dark_mode { &DARK } else { &LIGHT }
    }

    pub fn selected_fill(&self) -> Color32 {
        self.panel.lerp_to_gamma(self.accent, 0.25)
    }

    pub fn panel_frame(&self) -> Frame {
        Frame::new().fill(self.panel).inner_margin(PADDING)
    }

    pub fn bar_frame(&self) -> Frame {
        Frame::new().fill(self.bars).inner_margin(Margin::symmetric(8, 0))
    }
}

pub fn icon_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(ICON_FONT.into()))
}

pub fn paint_icon(painter: &Painter, centre: Pos2, icon: Icon, size: f32, color: Color32) {
    painter.text(centre, Align2::CENTER_CENTER, icon.unicode(), icon_font(size), color);
}

/// For all that a player reads.
pub fn game_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(GAME_FONT.into()))
}

/// `own` is the game's font, which must have been checked. It takes effect in the next frame.
pub fn set_fonts(context: &Context, own: Option<Vec<u8>>) {
    let mut fonts = FontDefinitions::default();
    // Without the editor, egui has no fonts of its own, and the player needs just this one.
    if cfg!(not(feature = "editor")) {
        let font = FontData::from_static(epaint_default_fonts::UBUNTU_LIGHT);
        fonts.font_data.insert(TEXT_FONT.into(), font.into());
        for family in fonts.families.values_mut() {
            family.push(TEXT_FONT.into());
        }
    }
    let usual = fonts.families.get(&FontFamily::Proportional).cloned().unwrap_or_default();
    for (name, font) in
        [(ICON_FONT, Some(FontData::from_static(ICONS))), (GAME_FONT, own.map(FontData::from_owned))]
    {
        let first = font.as_ref().map(|_| name.to_owned());
        fonts
            .families
            .insert(FontFamily::Name(name.into()), first.into_iter().chain(usual.clone()).collect());
        fonts.font_data.extend(font.map(|font| (name.into(), font.into())));
    }
    // Labels, and the fields that titles are typed in, may need its script too.
    if fonts.font_data.contains_key(GAME_FONT) {
        fonts.families.entry(FontFamily::Proportional).or_default().push(GAME_FONT.into());
    }
    context.set_fonts(fonts);
}

pub fn install(context: &Context) {
    context.add_plugin(super::Fingers::default());
    context.add_plugin(super::typing::TypingOrder::default());
    set_fonts(context, None);
    #[cfg(feature = "editor")]
    context.add_glyph_rasterizer(egui::epaint::text::GlyphRasterizer::new("clipboard", clipboard_sign));
    context.style_mut_of(egui::Theme::Dark, |style| apply_theme(style, &DARK));
    context.style_mut_of(egui::Theme::Light, |style| apply_theme(style, &LIGHT));
    context.set_theme(egui::Theme::Dark);
    // Those keys zoom the level, not the interface.
    context.options_mut(|options| options.zoom_with_keyboard = false);
}

/// egui's colour picker has this on a button, and not every system has a font with it.
#[cfg(feature = "editor")]
fn clipboard_sign(
    request: &egui::epaint::text::GlyphRasterizerRequest<'_>,
) -> Option<egui::epaint::text::RasterizedGlyph> {
    let height =
        (request.cluster == "📋").then_some(request.font_size_px.clamp(8.0, 256.0) as usize * 5 / 6)?;
    let width = height * 3 / 4;
    let is_edge = |x: usize, y: usize| x == 0 || x == width - 1 || y <= height / 6 || y == height - 1;
    let pixels = (0..width * height)
        .map(|at| if is_edge(at % width, at / width) { Color32::WHITE } else { Color32::TRANSPARENT });
    let image = egui::ColorImage::new([width, height], pixels.collect());
    let bitmap =
        egui::epaint::text::GlyphBitmap { image, offset_px: vec2(0.0, -(height as f32)), is_color: false };
    Some(egui::epaint::text::RasterizedGlyph { bitmap, advance_px: width as f32 })
}

fn apply_theme(style: &mut egui::Style, theme: &Theme) {
    style.text_styles = [
        (TextStyle::Body, FontId::proportional(13.0)),
        (TextStyle::Button, FontId::proportional(13.0)),
        (TextStyle::Small, FontId::proportional(11.0)),
        (TextStyle::Heading, FontId::proportional(16.0)),
        (TextStyle::Monospace, FontId::monospace(12.0)),
    ]
    .into();
    style.interaction.selectable_labels = false;
    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(8.0, 4.0);
    spacing.button_padding = vec2(8.0, 4.0);
    spacing.interact_size = vec2(FIELD, FIELD);
    spacing.menu_margin = Margin::same(8);
    spacing.window_margin = Margin::same(16);
    spacing.icon_width = 16.0;
    spacing.combo_height = 360.0;
    spacing.tooltip_width = 320.0;

    let visuals = &mut style.visuals;
    visuals.panel_fill = theme.panel;
    visuals.window_fill = theme.panel;
    visuals.window_stroke = Stroke::new(1.0, theme.hover);
    visuals.window_corner_radius = CornerRadius::same(8);
    visuals.menu_corner_radius = CornerRadius::same(8);
    visuals.popup_shadow =
        Shadow { offset: [0, 4], blur: 12, spread: 0, color: Color32::from_black_alpha(60) };
    visuals.extreme_bg_color = theme.field;
    visuals.faint_bg_color = theme.field;
    visuals.weak_text_color = Some(theme.muted);
    visuals.error_fg_color = theme.error;
    visuals.warn_fg_color = theme.warning;
    visuals.selection.bg_fill = theme.selected_fill();
    visuals.selection.stroke = Stroke::new(1.0, theme.accent);
    visuals.text_cursor.stroke.color = theme.accent;
    // A blinking cursor would keep an idle editor repainting.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    let resting_edge = if visuals.dark_mode { theme.field } else { theme.hover };
    for (widget, fill, edge) in [
        (&mut widgets.noninteractive, theme.panel, theme.hover),
        (&mut widgets.inactive, theme.field, resting_edge),
        (&mut widgets.hovered, theme.hover, theme.hover),
        (&mut widgets.active, theme.hover, theme.accent),
        (&mut widgets.open, theme.hover, theme.hover),
    ] {
        (widget.bg_fill, widget.weak_bg_fill) = (fill, fill);
        (widget.bg_stroke, widget.fg_stroke) = (Stroke::new(1.0, edge), Stroke::new(1.5, theme.text));
        (widget.corner_radius, widget.expansion) = (CornerRadius::same(4), 0.0);
    }
}
