//! Tables whose coordinates have owners: an agent each, as `x1, y1, x2, y2`, or a body part each,
//! as `head_x, head_y, tail_x, tail_y`.

use std::collections::{BTreeMap, BTreeSet};

use super::agents::Id;
use super::header::Header;
use super::synonyms::{OF_MOTION, Role, words};
use crate::text::names;
use crate::text::table::Column;

/// The body part that stands for the whole animal.
const CENTRES: &[&str] =
    &[TREX_CENTRE, "centre", "centroid", "bodycentre", "body", "middle", "thorax", "torso"];
/// TRex's bare `X` is the head.
pub const TREX_CENTRE: &str = "wcentroid";
/// As a part: each owner is an agent.
const ALL: &str = "all";

/// Where one agent is in a row.
pub struct Motion {
    /// `None` if the row's id says.
    pub agent: Option<Id>,
    pub position: [Column; 2],
    pub velocity: Option<[Column; 2]>,
    pub z: Option<Column>,
    pub likelihood: Option<Column>,
}

/// The indexes of the columns [`OF_MOTION`], for each owner.
type Owners = BTreeMap<String, Places>;
type Places = [Option<usize>; OF_MOTION.len()];

/// One motion for a long table, and one for each agent of a wide one. `has_ids` says whether a
/// column names each row's agent.
pub fn motions(header: &Header, part: Option<&str>, has_ids: bool) -> Result<Vec<Motion>, String> {
    if header.names.iter().any(|name| name.part.is_some()) {
        return of_animals(header, part);
    }
    let owners = owners(header, |index| header.names[index].qualified())?;
    let names = BTreeSet::from_iter(owners.keys().cloned());
    let is_numbered = |name: &String| name.contains(|it: char| it.is_ascii_digit());
    // Agents differ only in their numbers, as fish1 and fish2 do.
    let stems =
        BTreeSet::from_iter(names.iter().map(|it| it.replace(|it: char| it.is_ascii_digit(), "")));
    let are_agents = names.len() > 1 && stems.len() == 1;
    if !has_ids && part.map_or(are_agents, |it| it == ALL) {
        return Ok(wide(header, owners));
    }
    // Beside numbered agents, a centre is that of the group or the arena.
    let has_centre = names.iter().any(|it| is_centre(it)) && !names.iter().any(is_numbered);
    if has_ids || part.is_some() || has_centre || names.len() == 1 {
        return Ok(vec![motion(header, None, owners[choose_part(&names, part)?])]);
    }
    Err(format!(
        "a row has several positions ({}), which need not all be agents; follow one with --columns part=NAME, or give --columns part=all if each is an agent",
        listed(&names)
    ))
}

fn listed(names: &BTreeSet<String>) -> String {
    names::cut(&Vec::from_iter(names.iter().cloned()).join(", "), 200)
}

fn of_animals(header: &Header, part: Option<&str>) -> Result<Vec<Motion>, String> {
    let parts = header.names.iter().flat_map(|name| &name.part);
    let parts = BTreeSet::from_iter(parts.map(|(.., part)| words(part).concat()));
    let chosen = choose_part(&parts, part)?;
    let owners = owners(header, |index| {
        let (role, animal, part) = header.names[index].part.as_ref()?;
        (words(part).concat() == *chosen).then(|| (*role, animal.clone()))
    })?;
    Ok(wide(header, owners))
}

/// Those that have both an x and a y. There is at least one.
fn owners(
    header: &Header,
    owner: impl Fn(usize) -> Option<(Role, String)>,
) -> Result<Owners, String> {
    let mut owners = Owners::new();
    for index in 0..header.names.len() {
        let Some((role, name)) = owner(index) else { continue };
        let slot = OF_MOTION.iter().position(|it| *it == role);
        if slot.is_some_and(|slot| owners.entry(name).or_default()[slot].replace(index).is_some()) {
            return Err(format!("there are two columns called {}", header.names[index].shown()));
        }
    }
    let lone = owners.iter().filter(|(name, _)| name.contains(|it: char| it.is_ascii_digit()));
    let mut lone = lone.filter_map(|(_, [x, y, ..])| x.xor(*y));
    if let Some(index) = lone.next() {
        return Err(format!("{} lacks its other coordinate", header.names[index].shown()));
    }
    owners.retain(|_, [x, y, ..]| x.is_some() && y.is_some());
    let problem = "the header lacks x and y; name them with --columns x=NAME,y=NAME";
    if owners.is_empty() { Err(problem.into()) } else { Ok(owners) }
}

fn is_centre(part: &str) -> bool {
    CENTRES.contains(&&names::fold(part)[..])
}

fn choose_part<'a>(parts: &'a BTreeSet<String>, typed: Option<&str>) -> Result<&'a String, String> {
    let all = Vec::from_iter(parts);
    if let Some(typed) = typed {
        return names::find("body part", typed, &all, |it| it).copied();
    }
    let centre =
        CENTRES.iter().find_map(|centre| parts.iter().find(|it| names::fold(it) == *centre));
    match (centre, &all[..]) {
        (Some(part), _) | (None, &[part]) => Ok(part),
        _ => Err(format!(
            "each agent has several positions ({}); choose one with --columns part=NAME",
            listed(parts)
        )),
    }
}

fn wide(header: &Header, owners: Owners) -> Vec<Motion> {
    let id = |name: String| name.parse().map_or_else(|_| Id::Text(name), Id::Number);
    owners.into_iter().map(|(name, indexes)| motion(header, Some(id(name)), indexes)).collect()
}

fn motion(header: &Header, agent: Option<Id>, [x, y, vx, vy, z, likelihood]: Places) -> Motion {
    let pair = |x: Option<usize>, y: Option<usize>| Some([header.at(x?), header.at(y?)]);
    let (position, velocity) = (pair(x, y).expect("an owner has both"), pair(vx, vy));
    let [z, likelihood] = [z, likelihood].map(|it| it.map(|index| header.at(index)));
    Motion { agent, position, velocity, z, likelihood }
}
