//! Densities and the lead against the distance from the center.

use egui::{Color32, Ui};
use egui_plot::{AxisHints, GridInput, GridMark, Line, LineStyle, Plot, VLine};

use crate::board::profile::{DensityBand, bands};
use crate::explorer::Explorer;
use crate::game::Color;
use crate::game::count::{grouped, short};
use crate::ui::theme::color32;
use crate::ui::widgets::{dotted_label, section};

/// The most curves that a tooltip lists, so that it fits any screen.
const MOST_LISTED: usize = 6;

struct Curve {
    name: String,
    color: Color,
    style: LineStyle,
    /// The curve's value in each band.
    values: Vec<f64>,
}

pub fn show(ui: &mut Ui, explorer: &Explorer) {
    let position = explorer.shown();
    let bands: Vec<_> = bands(position.board.census(), position.board.census().settled(), 200).collect();
    let Some(last_band) = bands.last() else {
        ui.weak("No ring is settled yet.");
        return;
    };
    let names = position.rules.player_names();
    let curves = |value: fn(&DensityBand, usize) -> f64| {
        let curve = |(player, (name, &color)): (usize, (&String, &Color))| {
            let values = bands.iter().map(|band| value(band, player)).collect();
            Curve { name: name.clone(), color, style: LineStyle::Solid, values }
        };
        names.iter().zip(position.rules.colors()).enumerate().map(curve).collect::<Vec<_>>()
    };
    // On the board's own background, every player's color is as legible as it is there.
    ui.visuals_mut().extreme_bg_color = color32(explorer.palette().background);

    section(ui, "Share of each ring's cells (dashed: empty)");
    let mut shares = curves(|band, player| 100.0 * band.densities[player]);
    let values = bands.iter().map(|band| 100.0 * band.empty).collect();
    shares.push(Curve { name: "Empty".into(), color: Color::hex(0x909090), style: LineStyle::dashed_dense(), values });
    plot(ui, "densities", &bands, &shares, |percent| format!("{}%", (percent * 10.0).round() / 10.0));

    section(ui, "Lead in pieces, out to each ring");
    let signed = |lead: f64| format!("{}{}", if lead < 0.0 { "−" } else { "" }, short(lead.abs()));
    plot(ui, "leads", &bands, &curves(|band, player| band.leads[player] as f64), signed);
    ui.label(leader(last_band, &names));
}

/// Shows a plot that cannot be panned or zoomed, so that it always fits the game.
fn plot(ui: &mut Ui, id: &str, bands: &[DensityBand], curves: &[Curve], format: fn(f64) -> String) {
    let font = egui::TextStyle::Small.resolve(ui.style());
    // Every mark has a label, since `round_marks` leaves room for it.
    let axis = |axis: AxisHints<'static>| axis.label_spacing(0.0..=1.0).tick_label_font(font.clone());
    let rings = axis(AxisHints::new_x()).formatter(|mark, _| short(mark.value.max(0.0)));
    let values = axis(AxisHints::new_y()).min_thickness(44.0).formatter(move |mark, _| format(mark.value));
    let plot = Plot::new(id).height(170.0).include_x(0.0).include_y(0.0).include_y(1.0);
    let plot = plot.x_grid_spacer(round_marks).y_grid_spacer(round_marks).grid_color(Color32::from_gray(150));
    let plot = plot.allow_scroll(false).allow_drag(false);
    let plot = plot.allow_zoom(false).allow_boxed_zoom(false).allow_axis_zoom_drag(false);
    let plot = plot.custom_x_axes(vec![rings]).custom_y_axes(vec![values]).show_x(false).show_y(false);
    let shown = plot.show(ui, |plot| {
        for Curve { name, color, style, values } in curves {
            let points: Vec<_> = bands.iter().zip(values).map(|(band, &value)| [band.ring as f64, value]).collect();
            plot.line(Line::new(name, points).color(color32(*color)).style(*style).width(1.6));
        }
        let ring = plot.pointer_coordinate().filter(|_| plot.response().hovered())?.x;
        plot.vline(VLine::new("", ring).color(Color32::GRAY));
        (0..bands.len()).min_by_key(|&index| (bands[index].ring as f64 - ring).abs() as u64)
    });
    let Some(index) = shown.inner else { return };
    shown.response.on_hover_ui_at_pointer(|ui| {
        ui.spacing_mut().interact_size.y = 0.0;
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.strong(format!("Ring {}", grouped(bands[index].ring)));
        let mut highest_first = Vec::from_iter(curves);
        highest_first.sort_by(|a, b| b.values[index].total_cmp(&a.values[index]));
        for curve in highest_first.iter().take(MOST_LISTED) {
            dotted_label(ui, curve.color, &format!("{}: {}", curve.name, format(curve.values[index])));
        }
        if curves.len() > MOST_LISTED {
            ui.weak(format!("and {} more", curves.len() - MOST_LISTED));
        }
    });
}

/// Two to six marks at whole, round numbers.
fn round_marks(GridInput { bounds: (low, high), .. }: GridInput) -> Vec<GridMark> {
    let least_step = ((high - low) / 5.0).max(1.0);
    let power = 10f64.powf(least_step.log10().floor());
    let steps = [1.0, 2.0, 5.0].map(|digit| digit * power);
    let step_size = steps.into_iter().find(|&step| step >= least_step).unwrap_or(10.0 * power);
    let multiples = (low / step_size).ceil() as i64..=(high / step_size).floor() as i64;
    multiples.map(|multiple| GridMark { value: multiple as f64 * step_size, step_size }).collect()
}

fn leader(band: &DensityBand, names: &[String]) -> String {
    let ring = grouped(band.ring);
    match band.leads.iter().zip(names).find(|&(&lead, _)| lead > 0) {
        Some((lead, name)) => format!("Out to ring {ring}, {name} leads by {}.", grouped(*lead as u64)),
        None => format!("Out to ring {ring}, nobody leads."),
    }
}

#[test]
fn an_axis_has_several_marks_whatever_its_range() {
    let marks = |bounds| round_marks(GridInput { bounds, base_step_size: 1.0 }).into_iter().map(|mark| mark.value);
    assert_eq!(Vec::from_iter(marks((-930.0, 930.0))), [-500.0, 0.0, 500.0]);
    assert_eq!(Vec::from_iter(marks((-0.05, 1.05))), [0.0, 1.0]);
    for high in (0..400).map(|step| 1.1f64.powi(step)) {
        assert!((2..=6).contains(&marks((-high, high)).count()) && (2..=6).contains(&marks((0.0, high)).count()));
    }
}
