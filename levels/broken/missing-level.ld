[general]
name=a map with a dead end
leveltype=1
levels=1

[levels]
0file=meadow
0X=3
0Y=1
