# Per setting: the ground, what closes the horizon, and the props that dress it.
meadow: {ground: 8CC663, hills: 74B565, backdrop: tree tree pine bush, litter: grass grass grass flower}
snow: {ground: EEF3FA, hills: DCE7F5, backdrop: pine, litter: ""}
desert: {ground: E8C384, hills: DDA968, backdrop: rock bush, litter: rock}
beach: {ground: F2DCA6, hills: "", backdrop: palm rock, litter: rock}
sea: {ground: 3FA3D8, hills: "", backdrop: "", litter: ""}
underwater: {ground: E0D0A0, hills: 5FA8B5, backdrop: seaweed seaweed rock, litter: seaweed rock}
town: {ground: B9BBC0, hills: 8DBD78, backdrop: office_block house tree, litter: ""}
room: {ground: D8AE7C, hills: "", backdrop: plant, litter: ""}
space: {ground: B5B1BE, hills: 918DA2, backdrop: rock, litter: rock}
