//! A game, its measures, and its pictures.

use std::collections::BTreeMap;
use std::path::PathBuf;

use knights::{Control, Error, Placement, ViewOptions};
use numpy::{IntoPyArray, PyArray1, PyArray2, PyArray3, PyArrayMethods, ToPyArray};
use pyo3::prelude::*;

use crate::call::{Call, value_error};
use crate::read_rules;
use crate::verification::Verification;

/// The columns of `knights list`.
type Row = [i64; 5];

fn row(Placement { turn, player, cell, x, y, .. }: Placement) -> Row {
    [turn as i64, player as i64, cell as i64, x, y]
}

fn view(options: BTreeMap<String, String>) -> ViewOptions {
    options.into_iter().fold(ViewOptions::new(), |view, (name, value)| view.with(&name, value))
}

#[derive(IntoPyObject)]
struct Position {
    counts: Vec<Option<u64>>,
    last_cells: Vec<Option<u64>>,
    settled_cells: u64,
    has_law: bool,
}

#[derive(IntoPyObject)]
struct Cell {
    number: u64,
    position: (i64, i64),
    piece: Option<Row>,
    is_settled: bool,
    kept_out_by: Vec<Vec<Row>>,
    text: String,
}

#[derive(IntoPyObject)]
struct Densities<'py> {
    radii: Bound<'py, PyArray1<u64>>,
    /// A column for each player, and then that of the empty cells.
    shares: Vec<Bound<'py, PyArray1<f64>>>,
}

#[derive(IntoPyObject)]
struct FilmFiles {
    paths: Vec<PathBuf>,
    frames: u32,
    size: (u32, u32),
}

#[pyclass(module = "knights._native")]
pub struct Game(knights::Game);

impl Game {
    fn run<T: Send>(
        &mut self,
        py: Python,
        call: Call,
        work: impl FnOnce(&mut knights::Game) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        call.run(py, |control| {
            self.0.set_control(control);
            work(&mut self.0)
        })
    }
}

#[pymethods]
impl Game {
    #[new]
    fn new(rules: &str) -> PyResult<Game> {
        Ok(Game(knights::Game::new(&read_rules(rules).map_err(value_error)?)))
    }

    #[staticmethod]
    fn open(py: Python, path: PathBuf, call: Call) -> PyResult<Game> {
        call.run(py, |control: Control| knights::Game::open(path, control)).map(Game)
    }

    fn rules(&self) -> (String, String, Vec<usize>) {
        let rules = self.0.rules();
        (rules.to_string(), rules.board().to_string(), rules.turn_order())
    }

    fn position(&self) -> Position {
        let game = &self.0;
        let players = 1..=game.rules().player_count();
        Position {
            counts: players.clone().map(|player| game.pieces_of(player)).collect(),
            last_cells: players.map(|player| game.last_cell(player)).collect(),
            settled_cells: game.settled_cells(),
            has_law: game.has_law(),
        }
    }

    fn play(&mut self, py: Python, pieces: u64, call: Call) -> PyResult<()> {
        self.run(py, call, |game| game.play(pieces))
    }

    fn save(&mut self, py: Python, path: PathBuf, call: Call) -> PyResult<()> {
        self.run(py, call, |game| game.save(path))
    }

    fn array<'py>(
        &mut self,
        py: Python<'py>,
        options: BTreeMap<String, String>,
        unsettled: u8,
        call: Call,
    ) -> PyResult<Bound<'py, PyArray2<u8>>> {
        let window = self.run(py, call, |game| game.window(&view(options), unsettled))?;
        window.cells.into_pyarray(py).reshape([window.height, window.width])
    }

    /// The placements' rows, as one flat array.
    fn placements<'py>(
        &mut self,
        py: Python<'py>,
        start: u64,
        stop: u64,
        call: Call,
    ) -> PyResult<Bound<'py, PyArray1<i64>>> {
        // A row is as large as a placement, so the rows take their place in memory.
        let rows: Vec<_> =
            self.run(py, call, |game| Ok(game.placements(start..stop)?.into_iter().map(row).collect()))?;
        Ok(rows.into_flattened().into_pyarray(py))
    }

    fn cell(&mut self, py: Python, cell: &str, call: Call) -> PyResult<Cell> {
        let cell = self.run(py, call, |game| game.cell(game.rules().board().parse_cell(cell)?))?;
        Ok(Cell {
            text: cell.to_string(),
            number: cell.number,
            position: cell.position,
            piece: cell.piece.map(row),
            is_settled: cell.is_settled,
            kept_out_by: cell.kept_out_by.into_iter().map(|pieces| pieces.into_iter().map(row).collect()).collect(),
        })
    }

    fn draw(&mut self, py: Python, options: BTreeMap<String, String>, call: Call) -> PyResult<Picture> {
        self.run(py, call, |game| game.draw(&view(options))).map(Picture)
    }

    fn film(
        &mut self,
        py: Python,
        path: PathBuf,
        options: BTreeMap<String, String>,
        call: Call,
    ) -> PyResult<FilmFiles> {
        let knights::FilmFiles { paths, frames, size, .. } =
            self.run(py, call, |game| game.film(path, &view(options)))?;
        Ok(FilmFiles { paths, frames, size })
    }

    /// The structure as JSON, if it can be measured.
    fn structure(&mut self, py: Python, call: Call) -> PyResult<Option<String>> {
        Ok(self.run(py, call, knights::Game::structure)?.map(|structure| structure.to_json()))
    }

    fn densities<'py>(&mut self, py: Python<'py>, rows: Option<u64>, call: Call) -> PyResult<Densities<'py>> {
        let knights::Densities { radii, players, empty, .. } = self.run(py, call, |game| game.densities(rows))?;
        let shares = players.into_iter().chain([empty]).map(|column| column.into_pyarray(py)).collect();
        Ok(Densities { radii: radii.into_pyarray(py), shares })
    }

    fn verify(&mut self, py: Python, sample: Option<u64>, call: Call) -> PyResult<Verification> {
        self.run(py, call, |game| game.verify(sample)).map(Verification::from)
    }
}

#[pyclass(frozen, module = "knights._native")]
pub struct Picture(knights::Picture);

#[pymethods]
impl Picture {
    #[staticmethod]
    fn from_png(py: Python, file: &[u8], call: Call) -> PyResult<Picture> {
        call.run(py, |_| knights::Picture::from_png(file)).map(Picture)
    }

    fn size(&self) -> (u32, u32) {
        self.0.size()
    }

    fn pixels<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let (width, height) = self.0.size();
        self.0.pixels().to_pyarray(py).reshape([height as usize, width as usize, self.0.channels()])
    }

    fn png(&self, py: Python) -> Vec<u8> {
        py.detach(|| self.0.to_png())
    }

    fn save(&self, py: Python, path: PathBuf, call: Call) -> PyResult<()> {
        call.run(py, |_| self.0.save(path))
    }
}
