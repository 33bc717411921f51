mod conditions;
mod shrink;
mod stages;
mod state;

use super::{Engine, ExitKind, Report, RunOutput};
use crate::grid::Grid;
use crate::i18n::Lang;
use crate::puzzles::Puzzle;
use crate::work::Cancel;

struct Tested {
    report: Report,
    requests: usize,
    runs: usize,
}

impl Tested {
    fn named(&self) -> Vec<&str> {
        self.report
            .diagnosis
            .iter()
            .map(|found| found.mistake)
            .collect()
    }

    fn noted(&self) -> Vec<&str> {
        self.report.notes.iter().map(|note| note.code).collect()
    }

    fn shown_size(&self) -> [usize; 2] {
        self.report.counterexample.as_ref().unwrap().size.into()
    }
}

fn prints(output: impl ToString) -> RunOutput {
    RunOutput {
        exit: ExitKind::Normal,
        output: output.to_string(),
    }
}

fn ends(exit: ExitKind) -> RunOutput {
    RunOutput {
        exit,
        output: String::new(),
    }
}

fn drive(mut engine: Engine, mut program: impl FnMut(&Grid) -> RunOutput) -> Tested {
    let (cancel, mut requests, mut runs) = (Cancel::default(), 1, 0);
    while let offers @ [_, ..] = &engine.next(&cancel).unwrap()[..] {
        for offer in offers {
            let input = engine.puzzle.built_in(&offer.input);
            if !matches!(offer.origin, super::Origin::Own(_) | super::Origin::Repeat) {
                assert_eq!(engine.puzzle.format.contest_breach(&input), None);
            }
            engine
                .record(offer.id, &program(&input.grid), &cancel)
                .unwrap();
        }
        (requests, runs) = (requests + 1, runs + offers.len());
    }
    Tested {
        report: engine.report(Lang::En, &cancel).unwrap(),
        requests,
        runs,
    }
}

fn test(puzzle: &'static Puzzle, program: impl FnMut(&Grid) -> RunOutput) -> Tested {
    drive(Engine::start(puzzle, 0, &[], false), program)
}
