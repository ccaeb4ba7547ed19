"""How a goal is attacked: term by term, by a linear program, by algebra, cases or induction."""
