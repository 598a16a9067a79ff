sage: S = SymmetricGroup(5)
sage: r = S([(1,2),(3,4)]); u = S("(1 2 \
3)")**2
(1,3,2)
sage: G = PermutationGroup(gens=[r, u, [2,1],
....: '(4,5)'])
