//! A matching's alternating forest, written once for all the starts that it can leave out.

use super::Sheet;
use crate::limits::Stop;
use crate::solve::methods::geography::graph::NO_VERTEX;
use crate::solve::methods::geography::matching::{Label, Matching, Neighbours};
use crate::solve::methods::geography::region::{Place, Region};

pub(super) fn has_blossoms(matching: &Matching) -> bool {
    matching.forest().1.iter().any(|label| matches!(label, Label::Bridge(..)))
}

/// His opponent is to move at the even `starts`. A forest that `is_sealed` also proves his own turn at the others.
pub(super) fn write(
    starts: &[Place],
    is_sealed: bool,
    matching: &Matching,
    region: Region,
    sheet: &mut Sheet,
) -> Result<(), Stop> {
    if starts.is_empty() {
        return Ok(());
    }
    let (mates, (even, labels)) = (&matching.mates, matching.forest());
    let label = |place: Place| labels[place as usize];
    // An odd vertex links the base of the blossom below it to a vertex of the one above.
    let climb = |odd: Place| match label(mates[odd as usize]) {
        Label::Below(above) => [mates[odd as usize], odd, odd, above],
        _ => unreachable!("the mate of an odd vertex is below an even one"),
    };
    let bridge = |place: Place| if let Label::Bridge(near, far) = label(place) { Some([near, far]) } else { None };
    let edge = |place: &Place| bridge(*place).map(|[near, far]| [near.min(far), near.max(far)]);
    let mut links: Vec<Place> = Vec::new();
    for blossom in even.chunk_by(|one, other| edge(one) == edge(other)) {
        let Some([near, far]) = bridge(blossom[0]) else { continue };
        let (up, down) = blossom.split_at(blossom.partition_point(|&odd| bridge(odd) == Some([near, far])));
        let (up, down) = (up.iter().copied().flat_map(climb), down.iter().copied().flat_map(climb).rev());
        let ring: Vec<Place> = [far, near].into_iter().chain(up).chain(down).collect();
        sheet.list("ring", region, &ring)?;
        links.extend(ring);
    }
    let roots: Vec<Place> = even.iter().copied().filter(|&place| label(place) == Label::Root).collect();
    let odd = even.iter().map(|&place| mates[place as usize]);
    let climbs: Vec<[Place; 4]> = odd.filter(|&odd| odd != NO_VERTEX && label(odd) == Label::Odd).map(climb).collect();
    let branches: Vec<Place> = climbs.iter().flat_map(|&[below, odd, _, above]| [above, odd, below]).collect();
    let pairs = region.places().filter(|&place| label(place) == Label::Unreached && place < mates[place as usize]);
    let mut pairs: Vec<[Place; 2]> = pairs.map(|place| [place, mates[place as usize]]).collect();
    links.extend(pairs.as_flattened());

    let replies = Neighbours::new(region.len(), |add_arc| {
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
    let is_landing = follow(stands, landings, &replies, region, sheet);
    pairs.retain(|pair| pair.iter().any(|&place| is_landing[place as usize]));
    sheet.list("roots", region, &roots)?;
    sheet.list("branches", region, &branches)?;
    sheet.list("pairs", region, pairs.as_flattened())?;
    sheet.list(if is_sealed { "sealed" } else { "spare" }, region, starts)
}

/// Where his opponent can land, if any of the `replies` may be made.
fn follow(
    mut stands: Vec<Place>,
    mut landings: Vec<Place>,
    replies: &Neighbours,
    region: Region,
    sheet: &mut Sheet,
) -> Vec<bool> {
    let (mut is_stand, mut is_landing) = (vec![false; region.len()], vec![false; region.len()]);
    loop {
        for landing in landings.drain(..).filter(|&at| !std::mem::replace(&mut is_landing[at as usize], true)) {
            stands.extend(replies.of(landing));
        }
        let Some(stand) = stands.pop() else { return is_landing };
        if !std::mem::replace(&mut is_stand[stand as usize], true) {
            landings = sheet.landings(region, stand, |_| true);
        }
    }
}
