//! JUnit XML, with a test case for each dump.

use askama::Template;

use crate::{Outcome, Status, Summary};

/// How many of a dump's failures its test case lists.
const MAX_LISTED: usize = 20;

#[derive(Template)]
#[template(path = "junit.xml")]
struct Suite {
    cases: Vec<Case>,
    failures: usize,
    errors: usize,
}

struct Case {
    name: String,
    /// The element that tells how it went wrong, if it did.
    element: Option<&'static str>,
    details: Vec<String>,
}

impl Summary {
    /// The results as JUnit XML, with a test case for each dump.
    pub fn to_junit(&self) -> String {
        let case = |outcome: &Outcome| Case {
            name: legal_in_xml(&outcome.dump.to_string_lossy()),
            element: match outcome.status() {
                Status::Passed => None,
                Status::Failed => Some("failure"),
                Status::Error => Some("error"),
            },
            details: self.details(outcome, MAX_LISTED).iter().map(|line| legal_in_xml(line)).collect(),
        };
        let cases = self.outcomes.iter().map(case).collect();
        format!("{}\n", Suite { cases, failures: self.count(Status::Failed), errors: self.count(Status::Error) })
    }
}

/// A file's name can hold characters that XML cannot, even escaped.
fn legal_in_xml(text: &str) -> String {
    text.replace(|character: char| character.is_control() || matches!(character, '\u{FFFE}' | '\u{FFFF}'), "\u{FFFD}")
}
