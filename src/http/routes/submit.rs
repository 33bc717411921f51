//! `POST /{puzzle}/submit`, which takes a source and answers with the report of its test.
//!
//! The test is the one that `gridjudge test` makes, in the sandbox. It leaves out only the search for
//! faults in a program that has passed, so that every program gets the same cases.

use std::sync::LazyLock;

use axum::extract::State;
use axum::response::Response;
use indicatif::ProgressBar;
use serde::Deserialize;
use serde_json::json;
use utoipa::ToSchema;

use crate::error::{Code, Error, Result};
use crate::http::job::{Job, Reply};
use crate::http::openapi::{Operation, schemas};
use crate::http::submissions::Submissions;
use crate::i18n::{Lang, Message, message};
use crate::input::json::{Json, missing_field};
use crate::input::{AnswerFormat, decode_body};
use crate::json::schema::{Fields, properties};
use crate::judge::engine::{Report, Reveal, RunnerProfile, TestSettings};
use crate::puzzles::{Language, Puzzle};
use crate::tester::{Abort, Confinement, ProgramTest, Project, Runner, SourceFile};
use crate::work::{Cancel, KIB};

const MAX_SOURCE_BYTES: usize = 256 * KIB;

pub async fn submit(State(puzzle): State<&'static Puzzle>, mut job: Job) -> Result<Response> {
    let app = job.app.clone();
    let submissions = app.submissions.as_ref().ok_or_else(runs_no_programs)?;
    let query = read_query(&job)?;
    let lang = job.lang;
    let Submission { source, options } =
        job.parse(move |body| Submission::read(body, query)).await?;
    check_that_it_is_installed(source.language, submissions)?;

    job.become_submission();
    let slot = tokio::select! {
        slot = submissions.wait_for_slot() => slot?,
        error = app.end_of_shutdown() => return Err(error),
    };
    let confinement = submissions.confinement.clone();
    job.run_in_spawn_blocking(move |cancel| {
        let report = test(puzzle, source, options, confinement, lang, cancel)?;
        drop(slot);
        app.metrics.record_submission(puzzle.id, report.verdict);
        Ok(match options.format.unwrap_or_default() {
            AnswerFormat::Json => Reply::json(&report),
            AnswerFormat::Text => Reply::text(report.text),
        })
    })
    .await
}

fn test(
    puzzle: &'static Puzzle,
    main: SourceFile,
    options: SubmitOptions,
    confinement: Confinement,
    lang: Lang,
    cancel: &Cancel,
) -> Result<Report> {
    let all = options.all == Some(true);
    let test = ProgramTest {
        puzzle,
        settings: TestSettings {
            seed: options.seed.unwrap_or_default(),
            all,
            reveal: options.reveal.unwrap_or_default(),
            time_limit_seconds: options.time_limit_seconds,
            memory_limit_mib: options.memory_limit_mib,
            // Only a plain run has a time and a memory of its own, and `all` lists those for each case.
            runner: RunnerProfile {
                has_shortcut: Some(!all),
                ..RunnerProfile::default()
            },
            ..TestSettings::default()
        },
        own_cases: &[],
        own_case_names: &[],
        is_thorough: false,
        lang,
        runner: &Runner::new(confinement, cancel.clone()).map_err(Error::internal)?,
        progress: &ProgressBar::hidden(),
    };
    let project = Project {
        main,
        helpers: Vec::new(),
    };
    let report = test
        .of_source(&project, &mut |_| {})
        .and_then(|tested| tested.report(lang));
    report.map_err(|abort| match abort {
        Abort::Unusable(why) | Abort::DoesNotCompile(why) => {
            tracing::error!(cause = why.get(Lang::En), "could not test a submission");
            Error::internal("it could not run the program, and its log says why")
        }
        Abort::Interrupted => Error::internal("the test was cancelled"),
    })
}

/// The options that both the body and the query string can set.
#[derive(Clone, Copy, Deserialize, ToSchema)]
struct SubmitOptions {
    /// The program's language. If it is in the query, the body is the source itself.
    #[schema(inline)]
    language: Option<Language>,
    /// Chooses the inputs. The default is 0.
    #[schema(format = Int64, maximum = 9_007_199_254_740_991_u64)]
    seed: Option<u64>,
    /// Run the whole suite even after a failure, and list each case's verdict, time and memory.
    all: Option<bool>,
    /// How much the report may give away. The default is `all`.
    #[schema(inline)]
    reveal: Option<Reveal>,
    /// The time for one run, in place of the language's.
    #[schema(minimum = 0.01, maximum = 60)]
    time_limit_seconds: Option<f64>,
    /// The memory for one run, in place of the language's.
    #[schema(minimum = 1, maximum = 2080)]
    memory_limit_mib: Option<u64>,
    /// With `text`, the answer is only the report's text.
    #[schema(inline)]
    format: Option<AnswerFormat>,
}

static OPTIONS: LazyLock<Fields<SubmitOptions>> = LazyLock::new(Fields::derive);

impl SubmitOptions {
    /// Takes each option that is not set here from `fallback`.
    fn or(self, fallback: Self) -> Self {
        Self {
            language: self.language.or(fallback.language),
            seed: self.seed.or(fallback.seed),
            all: self.all.or(fallback.all),
            reveal: self.reveal.or(fallback.reveal),
            time_limit_seconds: self.time_limit_seconds.or(fallback.time_limit_seconds),
            memory_limit_mib: self.memory_limit_mib.or(fallback.memory_limit_mib),
            format: self.format.or(fallback.format),
        }
    }
}

/// An unknown language gets the same error in the query as in the body.
fn read_query(job: &Job) -> Result<SubmitOptions> {
    job.parameters
        .read(&OPTIONS)
        .map_err(|error| match job.parameters.get("language") {
            Some(name) if serde_json::from_value::<Language>(name.as_str().into()).is_err() => {
                Error {
                    code: Code::InvalidField,
                    ..error
                }
            }
            _ => error,
        })
}

struct Submission {
    source: SourceFile,
    options: SubmitOptions,
}

impl Submission {
    fn read(body: &[u8], query: SubmitOptions) -> Result<Self> {
        if let Some(language) = query.language {
            return Self::new(language, body, query);
        }
        let body = decode_body(body)?;
        let object = Json::parse(&body).map_err(|error| error.advising(how_to_send_a_file()))?;
        let object = object.object(OPTIONS.names().chain(["source"]))?;
        let options = object.read(&OPTIONS)?.or(query);
        let language = options.language.ok_or_else(|| missing_field("language"))?;
        Self::new(
            language,
            object.require("source", Json::string)?.as_bytes(),
            options,
        )
    }

    fn new(language: Language, bytes: &[u8], options: SubmitOptions) -> Result<Self> {
        if bytes.len() > MAX_SOURCE_BYTES {
            return Err(source_too_large());
        }
        let source = SourceFile::decode(usual_file_name(language).into(), language, bytes, None);
        Ok(Self { source, options })
    }
}

/// The name that a compiler's messages give to the source.
fn usual_file_name(language: Language) -> &'static str {
    match language {
        Language::C => "main.c",
        Language::Cpp => "main.cpp",
        Language::Java => "Main.java",
        Language::Kotlin => "Main.kt",
        Language::Python => "main.py",
        Language::JavaScript => "main.js",
    }
}

fn check_that_it_is_installed(language: Language, submissions: &Submissions) -> Result<()> {
    if submissions
        .languages
        .iter()
        .any(|installed| installed.language == language)
    {
        return Ok(());
    }
    let detail = message!(
        "this server has no toolchain for that language; GET /puzzles lists those that it has",
        "이 서버에는 그 언어가 설치되어 있지 않습니다. 쓸 수 있는 언어는 GET /puzzles에 있습니다"
    );
    Err(Error::new(Code::InvalidField, detail).at("/language"))
}

fn runs_no_programs() -> Error {
    let detail = message!(
        "this server runs no programs; its operator can start it with --run-programs",
        "이 서버는 프로그램을 실행하지 않습니다. 운영자가 --run-programs 옵션으로 서버를 시작해야 합니다"
    );
    Error::new(Code::NotFound, detail)
}

fn how_to_send_a_file() -> Message {
    message!(
        "To send a source as it is, put its language in the query, as in ?language=python",
        "소스를 그대로 보내려면 ?language=python처럼 쿼리에 언어를 적으세요"
    )
}

fn source_too_large() -> Error {
    let kib = MAX_SOURCE_BYTES / KIB;
    let detail = message!(
        "a source may have at most {kib} KiB",
        "소스는 {kib} KiB까지 보낼 수 있습니다"
    );
    Error::new(Code::BodyTooLarge, detail)
}

/// The route's entry in the OpenAPI document.
pub fn operation(puzzle: &Puzzle) -> Operation {
    let mut fields = properties::<SubmitOptions>();
    let source = json!({"type": "string", "description": "The program, in at most 256 KiB."});
    fields.insert("source".into(), source);
    let mut request = schemas::request_object("A program to test.", fields);
    request["required"] = json!(["language", "source"]);

    let mut operation = Operation::post(puzzle, "/submit", "submit")
        .summary("Run a source, and get its verdict")
        .description(
            "The server needs `--run-programs`, and otherwise answers 404. The status is 200 for \
             every verdict. With `language` in the query, the body is the source itself. Otherwise \
             it is JSON, and its options win over those of the query.",
        )
        .parameters::<SubmitOptions>()
        .errors(&[404]);
    let request = operation.define("Submission", request);
    let content = json!({
        "application/json": {"schema": operation.define_type::<Report>()},
        "text/plain": {"schema": {"type": "string"}},
    });
    operation
        .json_body(request, json!({"language": "python", "source": "print(0)"}))
        .text_body("print(0)")
        .returns_content("The report.", content)
}
