//! The plot of `route check`.

use acmotion_nav::{Leg, Stuck};
use acmotion_plot::{Colour, Line, Mark, Plot, SideView, Symbol};
use acmotion_report::route::Setting;
use acmotion_report::route::check::Checked;
use anyhow::Result;

use super::super::{setting, show};
use super::Report;

pub fn plot(setting: &Setting, title: String, report: &Report, all: &[Checked]) -> Result<Plot> {
    let (mut plot, mut side_views) = (Plot::new(title), Vec::new());
    plot.subtitle(report.totals.to_string());
    for Checked { route, legs, unjudged } in all {
        let places = setting.navigator.locate(route)?;
        for leg in legs {
            let label = format!("{} to {}", leg.from + 1, leg.to + 1);
            let (mut lines, mut marks) = (lines_of(leg), Vec::new());
            if let Some(Stuck { reached, .. }) = leg.stuck {
                let rest = Line::new([reached].into_iter().chain(places[leg.to]), Colour::RED);
                lines.push(rest.dashed().named("not reached"));
                let cross = Mark::new(reached, Symbol::Cross, Colour::RED);
                marks.push(cross.labelled(&label).named("stuck"));
            }
            for flight in &leg.flights {
                let mut view = SideView::new(format!("The jump from {label}"), flight);
                view.marks.clone_from(&marks);
                view.lines = vec![Line::new(flight.iter().copied(), Colour::ORANGE)];
                let target = places[leg.to].map(|it| Mark::new(it, Symbol::Dot, Colour::BLUE));
                view.marks.extend(target.map(|it| it.labelled((leg.to + 1).to_string())));
                side_views.push((leg.stuck.is_none(), view));
            }
            lines.into_iter().for_each(|line| _ = plot.line(line));
            marks.into_iter().for_each(|mark| _ = plot.mark(mark));
        }
        for leg in unjudged {
            if let Some(place) = leg.from.or(leg.to).and_then(|index| places[index]) {
                plot.mark(Mark::new(place, Symbol::Ring, Colour::GREY).named("leg not judged"));
            }
        }
        show::mark_nodes(&mut plot, route, &places, Colour::BLUE);
    }
    // Only the first few are drawn, so those of stuck legs go first.
    side_views.sort_by_key(|&(works, _)| works);
    side_views.into_iter().for_each(|(_, view)| _ = plot.side_view(view));
    let legs = || all.iter().flat_map(|checked| &checked.legs);
    let doors: Vec<_> = legs().flat_map(|leg| leg.doors.iter().copied()).collect();
    let trail: Vec<_> = legs().flat_map(|leg| leg.trail.iter().copied()).collect();
    setting::mark_fixtures(setting, &mut plot, &doors, &trail);
    Ok(plot)
}

fn lines_of(leg: &Leg) -> Vec<Line> {
    let walk = &leg.trail[leg.flights.iter().map(Vec::len).sum()..];
    let jumps = leg.flights.iter().map(|it| Line::new(it.iter().copied(), Colour::ORANGE));
    let walk = Line::new(walk.iter().copied(), Colour::GREEN).named("walked");
    [walk].into_iter().chain(jumps.map(|line| line.named("jumped"))).collect()
}
