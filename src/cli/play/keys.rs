//! What each key asks for.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::engine::{Direction, Move};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KeyAction {
    Play(Move),
    Undo,
    Restart,
    Legend,
    Hint,
    Levels,
    Enter,
    /// Leaves a pack's level for the list, and anything else for good.
    Back,
    /// Goes this many pages through a list.
    Page(isize),
    Yes,
    No,
    Quit,
}

pub fn action_of(key: KeyEvent) -> Option<KeyAction> {
    let has_control = key.modifiers.contains(KeyModifiers::CONTROL);
    Some(match key.code {
        KeyCode::Left => KeyAction::Play(Move::Go(Direction::Left)),
        KeyCode::Right => KeyAction::Play(Move::Go(Direction::Right)),
        KeyCode::Up => KeyAction::Play(Move::Go(Direction::Up)),
        KeyCode::Down => KeyAction::Play(Move::Go(Direction::Down)),
        KeyCode::Backspace => KeyAction::Undo,
        KeyCode::Esc => KeyAction::Back,
        KeyCode::Enter => KeyAction::Enter,
        KeyCode::PageUp => KeyAction::Page(-1),
        KeyCode::PageDown => KeyAction::Page(1),
        KeyCode::Char('c' | 'd') if has_control => KeyAction::Quit,
        KeyCode::Char(letter) => match letter.to_ascii_lowercase() {
            'z' => KeyAction::Undo,
            _ if has_control => return None,
            ' ' | 'w' => KeyAction::Play(Move::Wait),
            'u' => KeyAction::Undo,
            'r' => KeyAction::Restart,
            '?' => KeyAction::Legend,
            'h' => KeyAction::Hint,
            'l' => KeyAction::Levels,
            'y' => KeyAction::Yes,
            'n' => KeyAction::No,
            'q' => KeyAction::Quit,
            _ => return None,
        },
        _ => return None,
    })
}
