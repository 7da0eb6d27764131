//! A law as a theorem in LaTeX.

use itertools::Itertools;

use crate::game::Rules;
use crate::law::{Law, Notation, Part, Statement};

/// A whole document, whose theorem needs only `amsthm`. It has the counts of one player, or else of all.
pub fn document(law: &Law, rules: &Rules, player: Option<usize>) -> String {
    let statement = Statement::new(law, rules, Notation::Latex);
    let players = player.map_or(0..rules.player_count(), |player| player..player + 1);
    let counts =
        players.map(|player| format!("\\item {}\n  {}", statement.count(player), statement.terms(player))).join("\n");
    let item = |part| {
        let [kind, angles, description] = statement.part(part);
        let preposition = if matches!(part, Part::Wall(_)) { "at" } else { "from" };
        format!("\\item A {kind} {preposition} {angles}: {description}.")
    };
    let parts = law.parts().iter().map(item).join("\n");
    let [definitions, theorem] = [statement.definitions(), statement.theorem()];
    format!(
        r"\documentclass{{article}}
\usepackage{{amsthm}}
\newtheorem{{theorem}}{{Theorem}}
\begin{{document}}
\sloppy

{definitions}

\begin{{theorem}}
{theorem}
\begin{{itemize}}
{counts}
\end{{itemize}}
Counterclockwise, the walls and sectors are these.
\begin{{itemize}}\itemsep=0pt
{parts}
\end{{itemize}}
\end{{theorem}}

The proof is computer-assisted: \texttt{{knights prove}} writes a certificate, which \texttt{{knights verify}} checks.

\end{{document}}
"
    )
}
