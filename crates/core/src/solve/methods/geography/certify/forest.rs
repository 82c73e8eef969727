//! A matching's alternating forest, written once for all the starts that it can leave out.

use super::ComponentLines;
use crate::limits::Stop;
use crate::solve::methods::geography::component::{Component, LocalVertex};
use crate::solve::methods::geography::graph::NO_VERTEX;
use crate::solve::methods::geography::matching::{Label, Matching, Neighbours};

pub(super) fn has_blossoms(matching: &Matching) -> bool {
    matching.forest().1.iter().any(|label| matches!(label, Label::Bridge(..)))
}

/// His opponent is to move at the even `starts`. A forest that `is_sealed` also proves his own turn at the others.
pub(super) fn write(
    starts: &[LocalVertex],
    is_sealed: bool,
    matching: &Matching,
    component: Component,
    lines: &mut ComponentLines,
) -> Result<(), Stop> {
    if starts.is_empty() {
        return Ok(());
    }
    let (mates, (even, labels)) = (&matching.mates, matching.forest());
    let label = |vertex: LocalVertex| labels[vertex as usize];
    // An odd vertex links the base of the blossom below it to a vertex of the one above.
    let climb = |odd: LocalVertex| match label(mates[odd as usize]) {
        Label::Below(above) => [mates[odd as usize], odd, odd, above],
        _ => unreachable!("the mate of an odd vertex is below an even one"),
    };
    let bridge =
        |vertex: LocalVertex| if let Label::Bridge(near, far) = label(vertex) { Some([near, far]) } else { None };
    let edge = |vertex: &LocalVertex| bridge(*vertex).map(|[near, far]| [near.min(far), near.max(far)]);
    let mut links: Vec<LocalVertex> = Vec::new();
    for blossom in even.chunk_by(|one, other| edge(one) == edge(other)) {
        let Some([near, far]) = bridge(blossom[0]) else { continue };
        let (up, down) = blossom.split_at(blossom.partition_point(|&odd| bridge(odd) == Some([near, far])));
        let (up, down) = (up.iter().copied().flat_map(climb), down.iter().copied().flat_map(climb).rev());
        let ring: Vec<LocalVertex> = [far, near].into_iter().chain(up).chain(down).collect();
        lines.list("ring", component, &ring)?;
        links.extend(ring);
    }
    let roots: Vec<LocalVertex> = even.iter().copied().filter(|&vertex| label(vertex) == Label::Root).collect();
    let odd = even.iter().map(|&vertex| mates[vertex as usize]);
    let climbs: Vec<[LocalVertex; 4]> =
        odd.filter(|&odd| odd != NO_VERTEX && label(odd) == Label::Odd).map(climb).collect();
    let branches: Vec<LocalVertex> = climbs.iter().flat_map(|&[below, odd, _, above]| [above, odd, below]).collect();
    let pairs =
        component.vertices().filter(|&vertex| label(vertex) == Label::Unreached && vertex < mates[vertex as usize]);
    let mut pairs: Vec<[LocalVertex; 2]> = pairs.map(|vertex| [vertex, mates[vertex as usize]]).collect();
    links.extend(pairs.as_flattened());

    let replies = Neighbours::new(component.len(), |add_arc| {
        for &[one, other] in links.as_chunks().0 {
            add_arc(one, other);
            add_arc(other, one);
        }
        for (odd, even) in climbs.iter().flat_map(|&[below, odd, _, above]| [(odd, below), (odd, above)]) {
            add_arc(odd, even);
            if !is_sealed {
                add_arc(even, odd);
            }
        }
        Ok(())
    })?;
    let (stands, landings) = starts.iter().partition(|&&start| matching.exchanged_for(start).is_some());
    let is_landing = follow(stands, landings, &replies, component, lines);
    pairs.retain(|pair| pair.iter().any(|&vertex| is_landing[vertex as usize]));
    lines.list("roots", component, &roots)?;
    lines.list("branches", component, &branches)?;
    lines.list("pairs", component, pairs.as_flattened())?;
    lines.list(if is_sealed { "sealed" } else { "spare" }, component, starts)
}

/// Where his opponent can land, if any of the `replies` may be made.
fn follow(
    mut stands: Vec<LocalVertex>,
    mut landings: Vec<LocalVertex>,
    replies: &Neighbours,
    component: Component,
    lines: &mut ComponentLines,
) -> Vec<bool> {
    let (mut is_stand, mut is_landing) = (vec![false; component.len()], vec![false; component.len()]);
    loop {
        for landing in landings.drain(..).filter(|&at| !std::mem::replace(&mut is_landing[at as usize], true)) {
            stands.extend(replies.of(landing));
        }
        let Some(stand) = stands.pop() else { return is_landing };
        if !std::mem::replace(&mut is_stand[stand as usize], true) {
            landings = lines.landings(component, stand, |_| true);
        }
    }
}
