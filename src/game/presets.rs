//! The built-in games.

use super::{InputError, Rules, quoted, suggestion};

/// A built-in game.
#[derive(Debug)]
#[non_exhaustive]
pub struct Preset {
    /// The name that `--preset` takes.
    pub name: &'static str,
    /// The name that the gallery shows.
    pub title: &'static str,
    /// The rules as text, with the board.
    pub players: &'static str,
    /// The OEIS entry of the first player's cells.
    pub oeis: Option<&'static str>,
    /// How many pieces the gallery plays.
    pub pieces: u64,
    /// A sentence on what the board shows at that count.
    pub what_to_look_for: &'static str,
}

const fn preset(
    [name, title, players]: [&'static str; 3],
    oeis: Option<&'static str>,
    pieces: u64,
    what_to_look_for: &'static str,
) -> Preset {
    Preset { name, title, players, oeis, pieces, what_to_look_for }
}

/// The presets of one board are adjacent.
#[rustfmt::skip]
pub const PRESETS: &[Preset] = &[
    preset(["red-black", "Red & Black", "knight knight"], Some("A392177"), 4_000_000,
        "Each color has won half the plane, with stripes along the axes."),
    preset(["one-knight", "One knight", "knight:avoid=all"], Some("A308885"), 1_000,
        "Alone, and avoiding its own attacks, a knight weaves small crosses."),
    preset(["three-knights", "Three knights", "3xknight"], Some("A400005"), 4_000_000,
        "Solid wedges, and one in which two colors share a weave."),
    preset(["four-knights", "Four knights", "4xknight"], Some("A396116"), 4_000_000,
        "Wedges fan out from the center: a few solid, and the rest woven."),
    preset(["five-knights", "Five knights", "5xknight"], Some("A396122"), 10_000_000,
        "The pattern rearranges itself, far from the center and more than once."),
    preset(["knight-cycle", "Three knights in a cycle", "knight:avoid=3 knight:avoid=1 knight:avoid=2"], Some("A396330"), 20_000,
        "Each color avoids just one other, and they chase each other in bands."),
    preset(["alfil-dromedary", "Alfil and dromedary", "alfil dromedary"], None, 4_000_000,
        "Eight wedges of a windmill grow out of a striped core."),
    preset(["knight-antelope", "Knight and antelope", "knight antelope"], None, 4_000_000,
        "A maze of shards that keeps winding outward."),
    preset(["knight-zebra", "Knight and zebra", "knight zebra"], None, 1_000_000,
        "A maze of stairs, with no sign of settling down."),
    preset(["knight-dabbaba-wazirs", "Knight, dabbaba, two wazirs", "knight dabbaba wazir wazir"], None, 20_000,
        "The knight holds three solid wedges, and the others share the rest in thin strands."),
    preset(["wazirs-ferzes", "Wazir, ferz, wazir, ferz", "wazir ferz wazir ferz"], None, 4_000_000,
        "Beams along the axes, between solid and finely woven fields."),
    preset(["five-leapers", "Five leapers", "camel zebra giraffe dromedary knight"], None, 4_000_000,
        "Five colors splash outward in ragged flames."),
    preset(["feathers", "Feathers", "ferz dromedary"], None, 4_000_000,
        "Barbs grow from four quills along the diagonals."),
    preset(["lightning", "Lightning", "commuter knight"], None, 4_000_000,
        "Two jagged bands chase each other around the center."),
    preset(["thorns", "Thorns", "antelope zebra"], None, 4_000_000,
        "Spikes from the edge point at the center, in ever smaller rows."),
    preset(["cross-in-a-maze", "Cross in a maze", "stag zebra knight"], None, 4_000_000,
        "One color holds a solid cross, and the other two make a maze."),
    preset(["mandala", "Mandala", "dabbaba knight antelope"], None, 4_000_000,
        "Rows of triangles stand around a flower."),
    preset(["broken-glass", "Broken glass", "commuter commuter wazir"], None, 4_000_000,
        "Shards of one color break through panes that the other two share."),
    preset(["loom", "Loom", "zebra camel"], None, 10_000_000,
        "Bands along the axes cross in the corners, and make a tartan."),
    preset(["picture-frame", "Picture frame", "zebra alfil wazir"], None, 10_000_000,
        "Plain wedges last for millions of moves, and then break up all round."),
    preset(["crossroads", "Crossroads", "camel zebra dromedary"], None, 10_000_000,
        "Roads of three colors run out along the axes, and fray."),
    preset(["basket", "Basket", "wazir:avoid=2 knight:avoid=3 ferz:spare=others"], None, 10_000_000,
        "Strips of every width are plaited along the diagonals."),
    preset(["framed-flower", "Framed flower", "5,5 wazir+knight knight stag wazir"], None, 10_000_000,
        "Petals of five colors, until chaos closes in on them."),
    preset(["two-kings", "Two kings", "king king"], Some("A393450"), 4_000_000,
        "Two kings split the plane into four plain quarters."),
    preset(["one-king", "One king", "king:avoid=all"], Some("A307188"), 1_000,
        "A lone king keeps one cell of room on every side."),
    preset(["two-queens", "Two queens", "queen queen"], Some("A395348"), 60,
        "Each color keeps to one axis, out of the other's sight."),
    preset(["one-queen", "One queen", "queen:avoid=all"], Some("A273059"), 40,
        "No two queens share a line, and they fall along four rays."),
    preset(["one-amazon", "One amazon", "queen+knight:avoid=all"], Some("A307283"), 40,
        "With a knight's leap as well, the four rays start further out."),
    preset(["hex-knights", "Two knights on hexagons", "knight knight --board hex"], Some("A395365"), 20_000,
        "Each color has won half the plane, but for three narrow lanes."),
    preset(["hex-one-knight", "One knight on hexagons", "knight:avoid=all --board hex"], Some("A395362"), 1_500,
        "A lone knight plants a lattice of flowers, of seven cells each."),
    preset(["hex-three-knights", "Three knights on hexagons", "3xknight --board hex"], Some("A396653"), 4_000_000,
        "Solid wedges, and one that two colors share."),
    preset(["hex-knight-cycle", "A cycle on hexagons", "knight:avoid=3 knight:avoid=1 knight:avoid=2 --board hex"], Some("A396656"), 30_000,
        "Each color avoids just one other, and their bands wind outward."),
    preset(["hex-queens", "Two queens on hexagons", "queen queen --board hex"], Some("A396294"), 200,
        "Each queen rides twelve ways, and the two armies keep apart in flocks."),
    preset(["hex-three-queens", "Three queens on hexagons", "3xqueen --board hex"], Some("A400186"), 100,
        "Three flocks, each out of the others' sight."),
    preset(["beads", "Beads", "tripper alfil --board hex"], None, 4_000_000,
        "Strings of beads run out to the six corners."),
    preset(["geode", "Geode", "wazir tripper tripper --board hex"], None, 4_000_000,
        "Crystals grow outward from a woven core."),
    preset(["lava", "Lava", "knight tripper wazir --board hex"], None, 4_000_000,
        "One color holds a solid third, and the other two flow around each other."),
    preset(["confetti", "Confetti", "wazir dromedary dromedary --board diamond"], None, 4_000_000,
        "Triangles of three colors, which never find a pattern."),
    preset(["fir-trees", "Fir trees", "stag giraffe --board diamond"], None, 4_000_000,
        "Four trees stand around the center, with their tops outward."),
    preset(["arrows", "Arrows", "zebra camel knight --board diamond"], None, 4_000_000,
        "Arrowheads fly along the axes."),
    preset(["quadrant-knights", "Two knights in a corner", "knight knight --board quadrant"], Some("A392182"), 200_000,
        "Stripes turn the corner, and grow narrower further out."),
    preset(["quadrant-three", "Knight, antelope, ferz", "knight antelope ferz --board quadrant"], Some("A396461"), 4_000_000,
        "A river runs along the diagonal, between forests of triangles."),
    preset(["icicles", "Icicles", "commuter knight --board quadrant"], None, 4_000_000,
        "Triangles of every size hang from each other."),
    preset(["herringbone", "Herringbone", "zebra camel knight --board quadrant"], None, 4_000_000,
        "Long blades meet on the diagonal."),
    preset(["antidiagonal-queen", "One queen in a corner", "queen:avoid=all --board antidiagonal"], Some("A275897"), 40,
        "The queens fall along two rays, whose slopes are the golden ratio and its inverse."),
    preset(["waves", "Waves", "knight giraffe --board antidiagonal"], None, 4_000_000,
        "Saw-toothed waves roll away from the corner."),
    preset(["mountains", "Mountains", "camel wazir tripper --board antidiagonal"], None, 4_000_000,
        "Ranges of peaks stand one behind another."),
    preset(["hilbert-knights", "Two knights on the Hilbert curve", "knight knight --board hilbert"], Some("A397052"), 2_012,
        "The curve never runs straight, and no territory grows large."),
    preset(["hilbert-king", "One king on the Hilbert curve", "king:avoid=all --board hilbert"], Some("A396975"), 948,
        "Patches of a plain grid, with faults where the curve comes back."),
    preset(["circuits", "Circuits", "3xferz --board hilbert"], None, 2_249,
        "Tracks of three colors run side by side."),
    preset(["patchwork", "Patchwork", "4xalfil --board hilbert"], None, 3_070,
        "The squares of the curve show through, each with its own weave."),
];

impl Preset {
    /// Finds a preset by name or A-number, in any letter case.
    pub fn find(text: &str) -> Result<&'static Preset, InputError> {
        let name = text.trim().to_lowercase().replace([' ', '_'], "-");
        // The OEIS has replaced this entry by its duplicate.
        let name = name.replace("a395645", "a400005");
        let matches =
            |preset: &&Preset| preset.name == name || preset.oeis.is_some_and(|id| id.eq_ignore_ascii_case(&name));
        PRESETS.iter().find(matches).ok_or_else(|| {
            let advice = suggestion(&name, PRESETS.iter().map(|preset| preset.name));
            let advice = advice.unwrap_or("`knights presets` lists them".into());
            InputError::new(format!("{} is not a preset: {advice}", quoted(text)))
        })
    }

    /// The preset's board, without the cost of parsing its players.
    pub(crate) fn cell_order(&self) -> crate::geometry::CellOrder {
        let name = self.players.split_once("--board ").map(|(_, name)| name);
        name.map_or(Ok(Default::default()), str::parse).expect("presets are valid")
    }

    /// The preset's players, board and turn order.
    pub fn rules(&self) -> Rules {
        self.players.parse().expect("presets are valid")
    }
}
