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
    pub is_light: bool,
    /// How much darker the lines of a drawing are made, in percent.
    pub darkening: u32,
    /// How far scenery fades into the ground, in percent, by its `Relevance`.
    pub fades: [u32; 3],
    /// The lines between tiles.
    pub grid: &'static str,
    /// The opacity of what should not catch the eye: the edges of loose words.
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
    is_light: false,
    darkening: 0,
    fades: [15, 45, 62],
    grid: "#191b24",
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
    is_light: true,
    darkening: 12,
    fades: [10, 45, 62],
    grid: "#f9fafc",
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
    is_light: false,
    darkening: 0,
    fades: [0, 25, 35],
    grid: "#4a4a4a",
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
    is_light: true,
    darkening: 40,
    fades: [0, 25, 35],
    grid: "#b4b4b4",
    quiet: 0.85,
};
