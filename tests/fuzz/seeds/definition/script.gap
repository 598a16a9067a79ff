M_A := (1,3,5)(2,4,6); M_B := PermList([2,1])^M_A / Comm(M_A, (1,2))^-1;
f := function(x) return x; end;
for i in [1..2] do Add(l, i); od;
Gen := [M_A, M_B];; ip := [[1,3],[5]]; Size(Group(Gen));
