//! From a game to its solution: a planner, and one folder for each method.
