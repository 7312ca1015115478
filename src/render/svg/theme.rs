//! The colours of a picture.

use serde::Deserialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Theme {
    #[default]
    Dark,
    Light,
    HighContrast,
    HighContrastLight,
}

impl Theme {
    pub(super) fn colours(self) -> &'static Colours {
        match self {
            Theme::Dark => &DARK,
            Theme::Light => &LIGHT,
            Theme::HighContrast => &HIGH_CONTRAST,
            Theme::HighContrastLight => &HIGH_CONTRAST_LIGHT,
        }
    }
}

pub struct Colours {
    pub page: &'static str,
    pub tile: &'static str,
    pub faint: &'static str,
    pub strong: &'static str,
    pub on_bright: &'static str,
    pub noun: &'static str,
    pub property: &'static str,
    pub operator: &'static str,
    pub outline: &'static str,
    pub warning: &'static str,
    pub error: &'static str,
    pub sprite_lightness: u32,
    /// The edge of a tile, where its colour alone does not show it.
    pub grid: Option<&'static str>,
    /// The opacity of what should not catch the eye: scenery, and the edges of loose words.
    pub quiet: f32,
}

const DARK: Colours = Colours {
    page: "#15171f",
    tile: "#1f222d",
    faint: "#8b91a5",
    strong: "#f2f4f8",
    on_bright: "#15171f",
    noun: "#ff8ab8",
    property: "#6cd4ff",
    operator: "#e4e7ee",
    outline: "#5fd896",
    warning: "#ffc84d",
    error: "#ff6b66",
    sprite_lightness: 64,
    grid: None,
    quiet: 0.5,
};
const LIGHT: Colours = Colours {
    page: "#fbfbfd",
    tile: "#eceef4",
    faint: "#636a7e",
    strong: "#1b1e27",
    on_bright: "#ffffff",
    noun: "#c2276a",
    property: "#0a6fae",
    operator: "#454b5c",
    outline: "#138a4f",
    warning: "#a86a00",
    error: "#cf2a24",
    sprite_lightness: 44,
    grid: None,
    quiet: 0.5,
};
const HIGH_CONTRAST: Colours = Colours {
    page: "#000000",
    tile: "#000000",
    faint: "#ffffff",
    strong: "#ffffff",
    on_bright: "#000000",
    noun: "#ffa6cd",
    property: "#7fe0ff",
    operator: "#ffffff",
    outline: "#4dff9a",
    warning: "#ffe14d",
    error: "#ff8f8a",
    sprite_lightness: 76,
    grid: Some("#6b6b6b"),
    quiet: 0.85,
};
const HIGH_CONTRAST_LIGHT: Colours = Colours {
    page: "#ffffff",
    tile: "#ffffff",
    faint: "#000000",
    strong: "#000000",
    on_bright: "#ffffff",
    noun: "#8f0045",
    property: "#00457d",
    operator: "#000000",
    outline: "#005c2b",
    warning: "#6b4200",
    error: "#a80000",
    sprite_lightness: 26,
    grid: Some("#8f8f8f"),
    quiet: 0.85,
};
