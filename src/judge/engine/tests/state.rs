//! Tests of a state that leaves the server and comes back: whole, damaged or forged.

use std::sync::LazyLock;

use proptest::prelude::*;
use serde_json::{Value, json};

use super::{Engine, RunOutput, TestSettings, grid_of, prints, report_of, start, taking, test};
use crate::error::{Code, Result};
use crate::grid::Grid;
use crate::i18n::Lang;
use crate::judge::engine::packing::{FORMAT, PackedState, pack, pack_json};
use crate::judge::engine::{Finding, FindingKind, LocalKnowledge};
use crate::puzzles::random::fnv1a;
use crate::puzzles::test_support::{puzzle, score_by, seeded};
use crate::work::{Cancel, MIB};

/// A program for 21609 with an unlisted mistake, so that its test goes through every stage.
fn program(grid: &Grid) -> RunOutput {
    let rules = puzzle("21609").unlisted[0].rules;
    taking(0.1 + 0.2, prints(score_by(rules, grid)))
}

fn unpack(state: &str) -> Result<Engine> {
    PackedState::read(state)?.unpack(puzzle("21609"))
}

/// Runs the program on up to `count` of the next inputs. Returns false if the test is over.
fn answer(engine: &mut Engine, count: usize) -> Result<bool> {
    let cancel = Cancel::default();
    let offers = engine.next(&cancel)?;
    for offer in offers.iter().take(count) {
        engine.record(offer.id, &program(&grid_of(engine, offer)), &cancel)?;
    }
    Ok(!offers.is_empty())
}

/// A test that has run the small cases, and has begun to shrink.
fn in_the_middle() -> Engine {
    let mut engine = start(puzzle("21609"));
    answer(&mut engine, 100).unwrap();
    answer(&mut engine, 3).unwrap();
    engine
}

#[test]
fn the_report_is_the_same_however_the_runs_arrive() {
    let mut engine = start(puzzle("21609"));
    while answer(&mut engine, 7).unwrap() {
        engine = unpack(&pack(&engine).unwrap()).unwrap();
    }
    let in_one_go = test(puzzle("21609"), program).report;
    assert_eq!(json!(report_of(&engine)), json!(in_one_go));
}

#[test]
fn a_state_that_is_cut_changed_or_from_elsewhere_is_refused() {
    let state = pack(&in_the_middle()).unwrap();
    let changed_at = |place: usize| {
        let other_letter = if &state[place..=place] == "A" {
            "B"
        } else {
            "A"
        };
        [&state[..place], other_letter, &state[place + 1..]].concat()
    };
    let of_an_older_format = json!((FORMAT - 1, "21609", in_the_middle().state));
    for bad in [
        String::new(),
        "?".into(),
        state[..state.len() / 2].into(),
        changed_at(40),
        changed_at(state.len() - 9),
        pack(&start(puzzle("harmony"))).unwrap(),
        pack_json(of_an_older_format.to_string().as_bytes()).unwrap(),
        pack_json(&vec![b' '; 9 * MIB]).unwrap(),
    ] {
        let code = unpack(&bad).err().map(|error| error.code);
        assert_eq!(code, Some(Code::BadState));
    }
}

/// The numbers, strings and flags of a JSON value. Of a long array it takes only the last few.
fn leaves(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Array(items) => items.iter_mut().rev().take(4).flat_map(leaves).collect(),
        Value::Object(fields) => fields.values_mut().flat_map(leaves).collect(),
        leaf => vec![leaf],
    }
}

/// Values that a forger might put in the place of a leaf.
fn forgeries(leaf: &Value) -> Value {
    match leaf {
        Value::Number(_) => json!([0, 1, 255, 65_535, u32::MAX, u64::MAX, -1e308, 1e308]),
        Value::Bool(flag) => json!([!flag]),
        _ => json!([
            null, 0, "Right", "TimedOut", "Repeat", "probe", "done", "1 1\n1\n"
        ]),
    }
}

/// Continues a state through two stages, and asks for its report.
fn carry_on(state: &Value) -> Result<()> {
    let mut engine = unpack(&pack_json(state.to_string().as_bytes())?)?;
    for _ in 0..2 {
        answer(&mut engine, 100)?;
        engine.state.end_stage();
    }
    engine.report(&LocalKnowledge::default(), Lang::En, &Cancel::default())?;
    Ok(())
}

static HONEST_STATE: LazyLock<Value> =
    LazyLock::new(|| json!((FORMAT, "21609", in_the_middle().state)));

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_forged_state_is_refused_or_carried_on(place: prop::sample::Index, kind: prop::sample::Index) {
        let mut state = HONEST_STATE.clone();
        let mut leaves = leaves(&mut state);
        let leaf = leaves.swap_remove(place.index(leaves.len()));
        *leaf = kind.get(forgeries(leaf).as_array().unwrap()).clone();
        let error = carry_on(&state).err();
        prop_assert!(error.is_none_or(|error| error.code == Code::BadState));
    }
}

/// The fingerprint of each format of the state, from format 2 on. Never change a line: raise
/// `FORMAT`, and add one.
const FINGERPRINTS: &[(u32, u64)] = &[
    (2, 8_835_816_712_367_970_817),
    (3, 15_540_553_914_202_776_859),
    (4, 14_352_212_979_519_584_638),
    (5, 1_850_064_269_480_489_063),
];

/// A hash of all that decides how a state is continued: its layout, and each puzzle's cases, facts,
/// mistakes and simple kinds, which a state refers to by their order. Only a puzzle that was in a
/// release can have old states.
fn fingerprint() -> u64 {
    let cancel = Cancel::default();
    let mut description = Vec::new();
    for puzzle in ["21609", "harmony", "16932"].map(puzzle) {
        // This run fills every part of the state that can be empty.
        let observed = RunOutput {
            findings: vec![Finding::new(FindingKind::BadIndex, None)],
            ..taking(1.0, prints("debug 0"))
        };
        let example = puzzle.built_in(puzzle.example);
        let mut engine = Engine::start(puzzle, TestSettings::default(), &[example]);
        engine.record(0, &observed, &cancel).unwrap();
        description.push(json!({
            "state": engine.state,
            "cases": Vec::from_iter(puzzle.suite().iter().map(|case| (&case.id, case.size()))),
            "facts": Vec::from_iter(puzzle.fact_list().iter().map(|fact| fact.id)),
            "mistakes": Vec::from_iter(puzzle.mistakes.iter().map(|mistake| mistake.id)),
            "kinds": Vec::from_iter(puzzle.simple_kinds.iter().map(|kind| kind.id)),
        }));
    }
    fnv1a(json!(description).to_string().as_bytes())
}

#[test]
fn the_format_is_raised_when_the_layout_or_a_suite_changes() {
    assert!(FINGERPRINTS.is_sorted_by(|earlier, later| earlier.0 < later.0));
    assert_eq!(
        FINGERPRINTS.last(),
        Some(&(FORMAT, fingerprint())),
        "an old state would be continued differently: raise FORMAT, and add a fingerprint"
    );
}
