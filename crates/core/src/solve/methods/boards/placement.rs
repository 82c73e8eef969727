//! Counting moves in games where a move only takes cells out of play, to settle positions without search.

use super::board::{Board, Cells};
use super::frame::{Frame, Matcher};
use crate::game::Side;

/// How many more moves a player makes, if he goes on for as long as he can.
#[derive(Clone, Copy, Default)]
pub(super) struct MoveCounts {
    /// Whatever the opponent does.
    pub safe: i32,
    /// If the opponent is never in his way.
    pub most: i32,
}

impl<C: Cells, const N: usize> Matcher<C, N> {
    /// As many of these anchors as can all be played.
    #[inline]
    fn disjoint(&self, mut anchors: C) -> C {
        let mut chosen = C::zero();
        while !anchors.is_zero() {
            let earliest = anchors & !(self.spread(anchors, self.length - 1) << self.stride);
            chosen = chosen | earliest;
            anchors = anchors & !self.spread(earliest, self.length);
        }
        chosen
    }

    /// The anchors at which it would cover one of these cells.
    #[inline]
    fn touching(&self, cells: C) -> C {
        (0..self.length).fold(C::zero(), |anchors, index| anchors | cells >> (index * self.stride))
    }
}

/// Moves of one player that share no cell, by how the opponent can spoil them (Bullock, "Domineering: solving large
/// combinatorial search spaces").
#[derive(Clone, Copy, Default)]
struct Reserve {
    /// He cannot.
    safe: i32,
    /// Two side by side, of which the one makes the other safe. No move of his touches two pairs.
    pairs: i32,
    /// A move of his that spoils one spoils nothing else.
    alone: i32,
    /// A move of his spoils up to `spoilt_at_once`.
    crowded: i32,
    spoilt_at_once: i32,
}

impl Reserve {
    /// How many that are not safe she gets if he begins. She answers in the kind that he spoils.
    fn contested(self) -> i32 {
        let (crowded, round) = (self.crowded + self.pairs % 2 * 2, self.spoilt_at_once + 1);
        self.pairs / 2 * 2 + self.alone / 2 + crowded / round + i32::from(self.alone % 2 == 1 && crowded % round > 0)
    }

    /// The same if she begins.
    fn contested_with_the_move(self) -> i32 {
        let after_first_move = [
            (self.pairs > 0).then(|| 2 + Self { pairs: self.pairs - 1, ..self }.contested()),
            (self.alone > 0).then(|| 1 + Self { alone: self.alone - 1, ..self }.contested()),
            (self.crowded > 0).then(|| 1 + Self { crowded: self.crowded - 1, ..self }.contested()),
        ];
        after_first_move.into_iter().flatten().max().unwrap_or(0)
    }
}

impl<C: Cells, const N: usize> Frame<C, N> {
    /// The cells that the player's moves cover.
    #[inline]
    fn reach(&self, board: &Board<C, N>, side: usize) -> C {
        self.matchers[side].iter().fold(C::zero(), |cells, it| cells | it.spread(it.find(board), it.length))
    }

    /// Visits the anchors of many moves that share no cell, pattern by pattern, and gives the cells that they cover.
    #[inline]
    fn choose(&self, board: &Board<C, N>, side: usize, mut free: C, mut visit: impl FnMut(&Matcher<C, N>, C)) -> C {
        let offered = free;
        for matcher in &self.matchers[side] {
            let chosen = matcher.disjoint(matcher.find(&board.map(|cells| cells & free)));
            visit(matcher, chosen);
            free = free & !matcher.spread(chosen, matcher.length);
        }
        offered & !free
    }

    #[inline]
    fn most_moves(&self, board: &Board<C, N>, side: usize) -> i32 {
        self.matchers[side].iter().map(|matcher| count(matcher.disjoint(matcher.find(board)))).sum()
    }

    /// For each player.
    #[inline]
    pub fn move_counts(&self, board: &Board<C, N>) -> [MoveCounts; 2] {
        [0, 1].map(|side| {
            let mut safe = 0;
            self.choose(board, side, !self.reach(board, 1 - side), |_, chosen| safe += count(chosen));
            MoveCounts { safe, most: self.most_moves(board, side) }
        })
    }

    /// Whether the player is sure to outlast her opponent, if she has so many moves in hand beside the board.
    pub fn outlasts(&self, board: &Board<C, N>, player: Side, has_the_move: bool, spare_moves: i32) -> bool {
        let (her, him) = (player as usize, player.opponent() as usize);
        let lengths = |side: usize| self.matchers[side].iter().map(|matcher| matcher.length as i32);
        let his_reach = self.reach(board, him);
        let mut reserve = Reserve { spoilt_at_once: lengths(him).max().unwrap_or(0), ..Reserve::default() };
        let safe = self.choose(board, her, !his_reach, |_, chosen| reserve.safe += count(chosen));
        let paired = self.pairs(board, her, !safe, &mut reserve.pairs);
        let contested = self.choose(board, her, !safe & !paired, |_, _| {});
        let shared = self.shared(board, him, contested | paired);
        self.choose(board, her, !safe & !paired, |matcher, chosen| {
            reserve.crowded += count(chosen & matcher.touching(shared));
            reserve.alone += count(chosen & !matcher.touching(shared));
        });
        let won = if has_the_move { reserve.contested_with_the_move() } else { reserve.contested() };

        // Her contested moves take cells from him, though some of their cells may never have been his.
        let length = lengths(her).min().unwrap_or(0);
        let taken = won.max(won * length - count(contested & !his_reach));
        let usable = count(his_reach) - taken - self.wasted(board, him, contested | paired);
        let his_moves = self.most_moves(board, him).min(usable / lengths(him).min().unwrap_or(1));
        reserve.safe + won + spare_moves >= his_moves + i32::from(has_the_move)
    }

    /// Those of the cells that a move of the player's covers together with another of them.
    fn shared(&self, board: &Board<C, N>, side: usize, cells: C) -> C {
        self.matchers[side].iter().fold(C::zero(), |shared, matcher| {
            let (mut once, mut twice) = (C::zero(), C::zero());
            for index in 0..matcher.length {
                let here = cells >> (index * matcher.stride);
                (once, twice) = (once | here, twice | once & here);
            }
            shared | matcher.spread(twice & matcher.find(board), matcher.length) & cells
        })
    }

    /// Counts pairs among the free cells, and gives their cells. It looks only if he has one pattern, of two cells.
    fn pairs(&self, board: &Board<C, N>, her: usize, free: C, found: &mut i32) -> C {
        let ([hers], [his]) = (&self.matchers[her][..], &self.matchers[1 - her][..]) else { return C::zero() };
        if his.length != 2 || his.direction == hers.direction {
            return C::zero();
        }
        let (her_moves, his_moves) = (hers.find(&board.map(|cells| cells & free)), his.find(board));
        // Two of her moves whose cells his moves join one to one, and of which one has no other move of his across it.
        let side_by_side = her_moves & her_moves >> his.stride & !hers.touching(!his_moves);
        let sheltered = !hers.touching(his_moves << his.stride) | !hers.touching(his_moves >> his.stride);
        let (mut paired, mut blocked) = (C::zero(), C::zero());
        for anchor in (side_by_side & sheltered).members() {
            let cells = his.spread(hers.spread(C::only(anchor), hers.length), 2);
            if !cells.meets(blocked) {
                (paired, *found) = (paired | cells, *found + 1);
                blocked = blocked | his.spread(his.touching(cells) & his_moves, 2);
            }
        }
        paired
    }

    /// With one pattern of two cells, he wastes a cell in each odd run of them that has none of the opponent's.
    fn wasted(&self, board: &Board<C, N>, side: usize, opponents: C) -> i32 {
        let [matcher] = &self.matchers[side][..] else { return 0 };
        let anchors = matcher.find(board);
        if matcher.length != 2 {
            return 0;
        }
        let mut entered = opponents;
        loop {
            let further = entered | matcher.spread(matcher.touching(entered) & anchors, 2);
            if further == entered {
                return count(matcher.spread(anchors, 2) & !matcher.spread(matcher.disjoint(anchors), 2) & !entered);
            }
            entered = further;
        }
    }
}

#[inline]
fn count<C: Cells>(cells: C) -> i32 {
    cells.count_ones() as i32
}
