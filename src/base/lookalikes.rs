//! Characters that word processors, web pages and some keyboards put where a plain one was meant.

use std::ops::{Range, RangeInclusive};

use super::text::{code_of, is_invisible};

const FULL_WIDTH: RangeInclusive<char> = '！'..='～';

/// What is wrong, if one stands in or beside `span` of `text`, outside any quotes.
pub fn near(text: &str, span: Range<usize>) -> Option<String> {
    let start = text.get(..span.start)?.rfind('\n').map_or(0, |end| end + 1);
    let mut quote = None;
    for (offset, character) in
        text[start..].char_indices().take_while(|(offset, _)| start + offset <= span.end)
    {
        let is_near = start + offset + character.len_utf8() >= span.start;
        match (quote, character) {
            (Some(open), _) if open == character => quote = None,
            (None, '"' | '\'') => quote = Some(character),
            (None, _) if is_near => {
                if let Some((name, advice)) = describe(character) {
                    return Some(format!(
                        "this line has {name} ({}): {advice}",
                        code_of(character)
                    ));
                }
            }
            _ => {}
        }
    }
    None
}

/// What is odd in the first word that `complaint` quotes.
pub fn quoted_in(complaint: &str) -> Option<String> {
    let word = complaint.split('`').nth(1)?;
    let is_latin = word.contains(|each: char| each.is_ascii_alphabetic());
    // A word that is all in another alphabet is meant.
    let is_odd = |each: &char| is_latin || !each.is_alphabetic() || FULL_WIDTH.contains(each);
    word.chars().filter(is_odd).find_map(|character| {
        let (name, _) = describe(character)?;
        let code = code_of(character);
        (!complaint.contains(&code)).then(|| format!("{code} is {name}"))
    })
}

fn describe(character: char) -> Option<(&'static str, &'static str)> {
    Some(match character {
        ' '..='~' | '\t' | '\n' | '\r' => return None,
        '\u{a0}' | '\u{202f}' | '\u{2007}' => ("a no-break space", "type a plain space"),
        _ if character.is_whitespace() => ("an unusual space", "type a plain space"),
        _ if is_invisible(character) => ("an invisible character", "delete it"),
        '‘'..='‟' | '«' | '»' => ("a typographic quotation mark", "type a straight one"),
        '‐'..='―' | '−' => ("a dash", "type a hyphen"),
        _ if FULL_WIDTH.contains(&character) => ("a full-width character", "type the plain one"),
        'Ά'..='ώ' => ("a Greek letter", "type a Latin one"),
        'Ѐ'..='ӿ' => ("a Cyrillic letter", "type a Latin one"),
        _ => return None,
    })
}
