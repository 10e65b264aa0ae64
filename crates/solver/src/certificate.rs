//! A certificate that is yet to be written out.

use std::io::{self, Write};

use landgrab_game::{Firm, Game};
use landgrab_proof::format::{Question, Rules, Stream, Theorem};
use landgrab_search::and_or::Archive;

use crate::prover::Argument;

/// The proof of an answer, which `landgrab_proof::check` accepts once it is written out. Until then it holds every lemma of the
/// search, in memory or in the [`Job`](crate::Job)'s folder.
#[derive(Clone, Debug)]
pub struct Certificate {
    game: Game,
    question: Question,
    parts: Vec<Part>,
}

#[derive(Clone, Debug)]
struct Part {
    rules: Rules,
    winner: Firm,
    /// That of all the lemmas that its theorems cite.
    archive: Option<Archive>,
    theorems: Vec<(Theorem, Argument)>,
}

impl Certificate {
    pub(crate) fn new(game: &Game, question: Question) -> Certificate {
        Certificate { game: game.clone(), question, parts: Vec::new() }
    }

    pub(crate) fn add(&mut self, rules: Rules, winner: Firm, theorem: Theorem, argument: Argument) {
        let archive = argument.lemma.as_ref().map(|(archive, _)| archive.clone());
        match self.parts.iter_mut().find(|part| (part.rules, part.winner, &part.archive) == (rules, winner, &archive)) {
            Some(part) => part.theorems.push((theorem, argument)),
            None => self.parts.push(Part { rules, winner, archive, theorems: vec![(theorem, argument)] }),
        }
    }

    /// Writes the lemmas that the answer rests on. Besides the errors of `file`, it fails if the search could not keep
    /// them, or if they are past the format's limit.
    pub fn write_to(&self, file: impl Write) -> io::Result<()> {
        let mut stream = Stream::new(file, &self.game, self.question)?;
        for Part { rules, winner, archive, theorems } in &self.parts {
            let cited = |argument: &Argument| argument.lemma.as_ref().map(|&(_, lemma)| lemma);
            let roots: Vec<_> = theorems.iter().filter_map(|(_, argument)| cited(argument)).collect();
            let proof = archive.clone().unwrap_or_default().proof(&roots)?;
            stream.part(*rules, *winner, proof.lemmas(), theorems.len());
            proof.read(|lemma| stream.lemma(lemma.claim, &lemma.cites, lemma.steps))?;
            for (theorem, argument) in theorems {
                stream.theorem(
                    theorem,
                    cited(argument).and_then(|lemma| proof.place(lemma)).as_slice(),
                    &argument.steps,
                );
            }
        }
        stream.finish()
    }

    /// The whole file, in memory.
    pub fn to_bytes(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.write_to(&mut bytes).map(|()| bytes)
    }
}
