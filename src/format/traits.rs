//! The properties of a format. Code outside this folder tests these, and never asks which format it has.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Traits {
    /// The author types coordinates, and so can swap them.
    pub has_coordinates: bool,
    pub is_editable: bool,
    /// A finding can be marked as intended in the file itself.
    pub carries_marks: bool,
    /// The format says which objects exist, so none is unknown.
    pub declares_objects: bool,
    /// The level is made in an editor that shows its board, so its stacks and scenery are deliberate.
    pub is_drawn: bool,
    /// A config says how the file is read, so a finding may be the fault of that table.
    pub is_mapped: bool,
    /// The whole board is one string, with no line for each object.
    pub is_one_string: bool,
}
