//! "Did you mean …?"

/// The candidates that `typed` is most likely a slip for: all those at the least distance.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    if typed.is_empty() || typed.len() > 64 {
        return Vec::new();
    }
    let typed = typed.to_ascii_uppercase();
    let typed_letters = letters(&typed);
    let mut least = (typed.len() + 1).div_euclid(3).clamp(1, 3);
    let mut found = Vec::new();
    for candidate in candidates {
        // An edit changes the length by one, and the set of letters by two, at most.
        if candidate.len().abs_diff(typed.len()) > least
            || (letters(candidate) ^ typed_letters).count_ones() as usize > 2 * least
        {
            continue;
        }
        let distance = strsim::osa_distance(&typed, &candidate.to_ascii_uppercase());
        if distance < least {
            least = distance;
            found.clear();
        }
        if distance == least {
            found.push(candidate);
        }
    }
    // Swapped letters are the likeliest slip, then a dropped one.
    found.sort_by_key(|word| ((letters(word) ^ typed_letters).count_ones(), word.len() < typed.len()));
    found
}

/// `; did you mean `x`?`, or nothing.
pub fn did_you_mean<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<String> {
    nearest(typed, candidates).first().map(|name| format!("; did you mean `{name}`?"))
}

fn letters(text: &str) -> u64 {
    text.bytes().fold(0, |set, byte| set | 1 << (byte.to_ascii_uppercase() % 64))
}
