//! The encoder against an emulator that shares no code with it.

use glam::ivec2;
use proptest::prelude::*;
use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier};
use ratatui::widgets::Paragraph;
use unicode_width::UnicodeWidthStr;

use super::*;
use crate::base::scatter::scatter;

#[derive(Clone, Debug)]
struct Step {
    scroll: (i32, i32),
    /// Whether the encoder is told the truth about it.
    is_hinted: bool,
    is_dropped: bool,
    resize: Option<(u16, u16)>,
    /// The share of cells that belong to this frame alone.
    noise: f32,
    tolerance: u8,
    budget: Option<usize>,
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let step = (
        (-4..=4, prop_oneof![3 => Just(0), 1 => -3..=3]),
        prop::bool::weighted(0.9),
        prop::bool::weighted(0.2),
        prop::option::weighted(0.1, (0..40u16, 0..14u16)),
        prop_oneof![Just(0.0), 0.0..0.1f32, Just(1.0)],
        prop_oneof![Just(0), 1..30u8],
        prop::option::weighted(0.3, 0..600usize),
    );
    let step =
        step.prop_map(|(scroll, is_hinted, is_dropped, resize, noise, tolerance, budget)| Step {
            scroll,
            is_hinted,
            is_dropped,
            resize,
            noise,
            tolerance,
            budget,
        });
    prop::collection::vec(step, 1..14)
}

/// An endless picture with runs, near colours, every kind of colour, and a few wide glyphs.
fn cell_at(seed: u64, at: IVec2) -> Cell {
    const GLYPHS: [&str; 10] = [" ", " ", " ", "▀", "▄", "█", "▒", "a", "·", "─"];
    let x = if scatter(seed, at.x / 6, at.y) < 0.5 { at.x / 6 } else { at.x };
    let pick =
        |aspect: u64, count: usize| (scatter(seed ^ aspect << 32, x, at.y) * count as f32) as usize;
    let colour = |aspect: u64| match pick(aspect, 8) {
        0 => Color::Reset,
        1 => Color::Indexed(pick(aspect + 1, 256) as u8),
        2 => Color::Rgb(pick(aspect + 1, 256) as u8, 255, pick(aspect + 2, 256) as u8),
        _ => Color::Rgb(90 + pick(aspect + 1, 12) as u8, 9, 100),
    };
    let mut cell = Cell::new(if pick(1, 150) == 0 { "語" } else { GLYPHS[pick(2, GLYPHS.len())] });
    cell.set_fg(colour(10)).set_bg(colour(20));
    cell.modifier = [Modifier::BOLD, Modifier::DIM].get(pick(3, 8)).copied().unwrap_or_default();
    cell
}

fn emulator(size: Size) -> avt::Terminal {
    let mut emulator =
        avt::Terminal::new(size.width.max(1).into(), size.height.max(1).into()).unwrap();
    emulator.feed(["\x1b[?1049h\x1b[?7l"]);
    emulator
}

fn cell_in(emulator: &avt::Terminal, at: Position) -> Cell {
    let own = &emulator.screen().row(at.y.into()).unwrap().cells()[usize::from(at.x)];
    let colour = |colour| match colour {
        None => Color::Reset,
        Some(avt::Color::Indexed(index)) => Color::Indexed(index),
        Some(avt::Color::RGB(rgb)) => Color::Rgb(rgb.r, rgb.g, rgb.b),
    };
    let (mut cell, pen) = (Cell::from(own.char()), own.pen());
    cell.set_fg(colour(pen.foreground())).set_bg(colour(pen.background()));
    cell.modifier.set(Modifier::BOLD, pen.is_bold());
    cell.modifier.set(Modifier::DIM, pen.is_faint());
    cell
}

#[track_caller]
fn assert_shows(emulator: &avt::Terminal, frame: &Buffer, tolerance: u8) {
    let mut is_covered = false;
    for at in frame.area.positions() {
        let (wanted, shown) = (&frame[at], cell_in(emulator, at));
        let is_cut = wanted.symbol().width() > usize::from(frame.area.width - at.x);
        let is_hidden = std::mem::take(&mut is_covered) && at.x > 0;
        if !is_hidden && !is_cut {
            assert!(
                Spot::of(&shown).error(Spot::of(wanted)) <= tolerance,
                "{shown:?} for {wanted:?} at {at}"
            );
            is_covered = wanted.symbol().width() > 1;
        }
    }
    let (columns, rows) = emulator.size();
    let whole = Rect::new(0, 0, columns as u16, rows as u16);
    for at in whole.positions().filter(|at| !frame.area.is_empty() && !frame.area.contains(*at)) {
        assert_eq!(Spot::of(&cell_in(emulator, at)), Spot::BLANK, "in the margin at {at}");
    }
}

fn send(wire: &mut Wire, frame: &Buffer) -> String {
    wire.resize(frame.area.as_size());
    let Ok(()) = wire.draw(frame.area.positions().map(|at| (at.x, at.y, &frame[at])));
    let Ok(()) = wire.flush();
    wire.take()
}

fn picture(size: Size, cell: impl Fn(IVec2) -> Cell) -> Buffer {
    let area = Rect::from((Position::ORIGIN, size));
    Buffer {
        area,
        content: area.positions().map(|at| cell(ivec2(at.x.into(), at.y.into()))).collect(),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), cases: 400, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn an_emulator_shows_the_intended_frame(steps in steps(), seed: u64, repeats: bool, has_margin: bool) {
        let outer = |size: Size| if has_margin { Size::new(size.width + 3, size.height + 2) } else { size };
        let (mut size, mut camera, mut sent_from) = (Size::new(32, 10), IVec2::ZERO, IVec2::ZERO);
        let (mut wire, mut emulator) = (Wire::default(), emulator(outer(size)));
        let mut frame = Buffer::default();
        for (step, number) in steps.into_iter().zip(1..) {
            camera += IVec2::from(step.scroll);
            if let Some(next) = step.resize {
                size = next.into();
                emulator.resize(outer(size).width.max(1).into(), outer(size).height.max(1).into());
                wire.forget();
            }
            frame = picture(size, |at| match scatter(number, at.x, at.y) < step.noise {
                true => cell_at(seed ^ number, at),
                false => cell_at(seed, at + camera),
            });
            if step.is_dropped {
                continue;
            }
            let scroll = if step.is_hinted { camera - sent_from } else { ivec2(2, -1) };
            let Step { tolerance, budget, .. } = step;
            wire.terms = Terms { scroll, tolerance, budget, repeats, has_margin, ..Terms::default() };
            emulator.feed([send(&mut wire, &frame).as_str()]);
            sent_from = camera;
            if budget.is_none() {
                assert_shows(&emulator, &frame, tolerance);
            }
        }
        // However little may be sent at a time, a still picture becomes exact and then costs nothing.
        wire.terms = Terms { budget: Some(200), repeats, has_margin, ..Terms::default() };
        let mut sent = std::iter::repeat_with(|| send(&mut wire, &frame)).take(200);
        let settled = sent.any(|bytes| {
            emulator.feed([bytes.as_str()]);
            bytes.is_empty()
        });
        prop_assert!(settled);
        assert_shows(&emulator, &frame, 0);
    }
}

fn plain_cell_at(at: IVec2) -> Cell {
    Some(cell_at(1, at)).filter(|cell| cell.symbol().width() == 1).unwrap_or_default()
}

#[test]
fn a_scroll_costs_little_more_than_what_it_uncovers() {
    for scroll in [ivec2(1, 0), ivec2(-2, 0), ivec2(0, 1), ivec2(0, -2), ivec2(1, 1)] {
        let (mut wire, size) = (Wire::default(), Size::new(80, 24));
        let whole = send(&mut wire, &picture(size, plain_cell_at));
        wire.terms.scroll = scroll;
        let scrolled = send(&mut wire, &picture(size, |at| plain_cell_at(at + scroll)));
        assert!(
            scrolled.len() * 7 < whole.len(),
            "{} of {} for {scroll}",
            scrolled.len(),
            whole.len()
        );
    }
}

#[test]
fn a_budget_is_kept_and_is_spent_round_the_focus_first() {
    let (size, focus) = (Size::new(80, 24), Position::new(60, 15));
    let frame = picture(size, |at| plain_cell_at(at).set_bg(Color::Rgb(at.x as u8, 0, 0)).clone());
    let terms = Terms { budget: Some(1000), focus, ..Terms::default() };
    let bytes = send(&mut Wire { terms, ..Wire::default() }, &frame);
    assert!(
        (700..=1000 + BEGIN_FRAME.len() + END_FRAME.len()).contains(&bytes.len()),
        "{}",
        bytes.len()
    );
    let mut emulator = emulator(size);
    emulator.feed([bytes.as_str()]);
    assert_eq!(cell_in(&emulator, focus).bg, frame[focus].bg);
    assert_eq!(cell_in(&emulator, Position::new(5, 5)).bg, Color::Reset);
}

#[test]
fn repeat_is_used_only_where_it_is_known_to_work() {
    let frame = picture(Size::new(40, 1), |_| Cell::new("─"));
    let sent = |repeats| {
        send(&mut Wire { terms: Terms { repeats, ..Terms::default() }, ..Wire::default() }, &frame)
    };
    assert!(sent(true).contains("─\x1b[39b"));
    assert!(sent(false).contains(&"─".repeat(40)));
}

#[test]
fn it_serves_ratatuis_own_terminal_and_keeps_combining_marks() {
    let mut wire = Wire::default();
    wire.resize(Size::new(12, 2));
    let mut terminal = ratatui::Terminal::new(wire).unwrap();
    let mut emulator = vt100::Parser::new(2, 12, 0);
    for text in ["Zoe\u{308} 語語", "a語", "plain"] {
        terminal.draw(|frame| frame.render_widget(Paragraph::new(text), frame.area())).unwrap();
        emulator.process(terminal.backend_mut().take().as_bytes());
        assert_eq!(emulator.screen().contents().trim_end(), text);
    }
}
