//! Tables whose coordinates have owners: an agent each, as `x1, y1, x2, y2`, or a body part each,
//! as `head_x, head_y, tail_x, tail_y`.

use std::collections::{BTreeMap, BTreeSet};

use super::agents::Id;
use super::header::Header;
use super::synonyms::{Role, words};
use crate::names;
use crate::table::Column;

/// The body part that stands for the whole animal.
const CENTRES: &[&str] =
    &["centre", "centroid", "wcentroid", "bodycentre", "body", "middle", "thorax", "torso"];

/// Where one agent is in a row.
pub struct Motion {
    /// `None` if the row's id says.
    pub agent: Option<Id>,
    pub position: [Column; 2],
    pub velocity: Option<[Column; 2]>,
}

/// The places of x, y, vx and vy, for each owner.
type Owners = BTreeMap<String, [Option<usize>; 4]>;

/// One motion for a long table, and one for each agent of a wide one. `has_ids` says whether a
/// column names each row's agent.
pub fn motions(header: &Header, part: Option<&str>, has_ids: bool) -> Result<Vec<Motion>, String> {
    if header.names.iter().any(|name| name.part.is_some()) {
        return of_animals(header, part);
    }
    let owners = owners(header, |index| header.names[index].qualified())?;
    let names = BTreeSet::from_iter(owners.keys().cloned());
    let has_centre = names.iter().any(|name| is_centre(name));
    if has_ids || part.is_some() || has_centre || owners.len() < 2 {
        let places = owners[choose_part(&names, part)?];
        return Ok(vec![motion(header, None, places)]);
    }
    // Such as fish1_head and fish1_tail.
    let mut numbered = BTreeMap::new();
    for name in &names {
        let stem = name.trim_end_matches(|it: char| !it.is_ascii_digit());
        if let Some(other) = numbered.insert(stem, name).filter(|_| !stem.is_empty()) {
            return Err(format!(
                "`{}` and `{}` both have an x and a y, and may be one agent; keep one pair of columns for each",
                names::shorten(other),
                names::shorten(name),
            ));
        }
    }
    Ok(wide(header, owners))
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
        let slot = [Role::X, Role::Y, Role::Vx, Role::Vy].iter().position(|it| *it == role);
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
            names::cut(&Vec::from_iter(parts.iter().cloned()).join(", "), 200)
        )),
    }
}

fn wide(header: &Header, owners: Owners) -> Vec<Motion> {
    let id = |name: String| name.parse().map_or_else(|_| Id::Text(name), Id::Number);
    owners.into_iter().map(|(name, places)| motion(header, Some(id(name)), places)).collect()
}

fn motion(header: &Header, agent: Option<Id>, [x, y, vx, vy]: [Option<usize>; 4]) -> Motion {
    let pair = |x: Option<usize>, y: Option<usize>| Some([header.at(x?), header.at(y?)]);
    Motion { agent, position: pair(x, y).expect("an owner has both"), velocity: pair(vx, vy) }
}
