//! Grades a class: from a course system's zip to marks, feedback and the filled-in gradebook.
//!
//! Each program is tested as by `gridjudge test`, but on the whole suite, and then on the cases of each
//! part of the puzzle. The modules are listed in the order of the work.
//!
//! | Module | Job |
//! |---|---|
//! | `inventory` | Lists the files of a zip or a folder, and unpacks the code. |
//! | `roster`, `course_names` | Say which student each file belongs to. |
//! | `loose_programs` | Stands in for those where each program gets a row of its own. |
//! | `programs` | Finds the programs among a student's files. |
//! | `row` | Tests them, and sums the best one up. |
//! | `slip`, `marks` | Say which cases count for a program, and what mark that gives. |
//! | `table`, `gradebook`, `feedback`, `summary` | Write the results. |

mod course_names;
mod feedback;
mod gradebook;
mod inventory;
mod loose_programs;
mod marks;
mod programs;
mod roster;
mod row;
mod slip;
mod summary;
mod table;

pub use feedback::Feedback;
pub use gradebook::Gradebook;
pub use inventory::{Inventory, is_zip};
pub use loose_programs::loose_programs;
pub use marks::Weights;
pub use roster::{Student, students};
pub use row::Grader;
pub use summary::ClassSummary;
pub use table::{Table, TableFormat, shown_name};
