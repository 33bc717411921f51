use proptest::prelude::*;
use serde_json::{Value, json};

use super::super::state::{FORMAT, PackedState, pack_json};
use super::{Engine, prints, test};
use crate::error::{Code, Result};
use crate::grid::Grid;
use crate::i18n::Lang;
use crate::puzzles::PUZZLES;
use crate::puzzles::random::fnv1a;
use crate::puzzles::test_support::{puzzle, score_by, seeded};
use crate::work::Cancel;

fn program(grid: &Grid) -> super::RunOutput {
    prints(score_by(puzzle("21609").fixture().unlisted[0].rules, grid))
}

fn unpacked(state: &str) -> Result<Engine> {
    Engine::unpack(puzzle("21609"), &PackedState::read(state)?)
}

/// Answers up to so many offers. Returns false at the end.
fn step(engine: &mut Engine, most: usize) -> Result<bool> {
    let offers = engine.next(&Cancel::default())?;
    for offer in offers.iter().take(most) {
        engine.record(
            offer.id,
            &program(&engine.puzzle.built_in(&offer.input).grid),
            &Cancel::default(),
        )?;
    }
    Ok(!offers.is_empty())
}

fn in_the_middle() -> Engine {
    let mut engine = Engine::start(puzzle("21609"), 0, &[], false);
    for most in [100, 3] {
        step(&mut engine, most).unwrap();
    }
    engine
}

#[test]
fn the_report_is_the_same_however_the_runs_arrive() {
    let mut engine = Engine::start(puzzle("21609"), 0, &[], false);
    while step(&mut engine, 7).unwrap() {
        engine = unpacked(&engine.pack().unwrap()).unwrap();
    }
    let resumed = engine.report(Lang::En, &Cancel::default()).unwrap();
    assert_eq!(json!(resumed), json!(test(puzzle("21609"), program).report));
}

#[test]
fn a_state_that_is_cut_changed_or_from_elsewhere_is_refused() {
    let state = in_the_middle().pack().unwrap();
    let flipped = |at: usize| {
        format!(
            "{}{}{}",
            &state[..at],
            if &state[at..=at] == "A" { "B" } else { "A" },
            &state[at + 1..]
        )
    };
    let of_harmony = Engine::start(puzzle("harmony"), 0, &[], false)
        .pack()
        .unwrap();
    let bomb = pack_json(&vec![b' '; 9 << 20]).unwrap();
    for bad in [
        String::new(),
        "?".into(),
        state[..state.len() / 2].into(),
        flipped(40),
        flipped(state.len() - 9),
        of_harmony,
        bomb,
    ] {
        assert_eq!(
            unpacked(&bad).err().map(|error| error.code),
            Some(Code::BadState)
        );
    }
}

fn leaves(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Array(items) => items.iter_mut().rev().take(4).flat_map(leaves).collect(),
        Value::Object(fields) => fields.values_mut().flat_map(leaves).collect(),
        leaf => vec![leaf],
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_forged_state_is_refused_or_carried_on(place: prop::sample::Index, kind: prop::sample::Index) {
        static HONEST: std::sync::LazyLock<Value> = std::sync::LazyLock::new(|| json!((FORMAT, "21609", in_the_middle().state)));
        let mut state = HONEST.clone();
        let mut leaves = leaves(&mut state);
        let leaf = place.index(leaves.len());
        let forged = match &*leaves[leaf] {
            Value::Number(_) => json!([0, 1, 255, 65_535, u32::MAX, u64::MAX]),
            Value::Bool(flag) => json!([!*flag]),
            _ => json!([null, "Right", "Skipped", "TimedOut", "Repeat", "probe", "done", "1 1\n1\n"]),
        };
        *leaves[leaf] = kind.get(forged.as_array().unwrap()).clone();
        let report = unpacked(&pack_json(state.to_string().as_bytes())?).and_then(|mut engine| {
            for _ in 0..2 {
                step(&mut engine, 100)?;
                engine.end_stage();
            }
            engine.report(Lang::En, &Cancel::default())
        });
        prop_assert!(report.err().is_none_or(|error| error.code == Code::BadState));
    }
}

/// The fingerprint of each format of the state, from format 2 on. Never change a line: raise
/// `FORMAT`, and add one.
const FINGERPRINTS: &[(u32, u64)] = &[(2, 0)];

/// A hash of all that decides how a state is continued: its layout, each suite's cases, and each
/// puzzle's facts and mistakes, which a state refers to by their order.
fn fingerprint() -> u64 {
    let cancel = Cancel::default();
    let mut description = Vec::new();
    for puzzle in PUZZLES {
        let mut engine = Engine::start(puzzle, 0, &[puzzle.built_in(puzzle.example)], false);
        let first = &engine.next(&cancel).unwrap()[0];
        engine
            .record(first.id, &prints("debug 0"), &cancel)
            .unwrap();
        let facts = engine.facts().unwrap();
        description.push(json!({
            "state": engine.state,
            "cases": Vec::from_iter(puzzle.suite.iter().map(|case| &case.id)),
            "facts": Vec::from_iter(facts.iter().map(|fact| fact.id)),
            "mistakes": Vec::from_iter(puzzle.mistakes.iter().map(|mistake| mistake.id)),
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
