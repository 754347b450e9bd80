title: Tensors, measured
summary: >
  Essays on tensor decompositions: when their factors can be trusted, and how to tell.
  Every number was measured by an experiment that you can repeat, and every claim is checked when the site is built.
typed_numbers: error
series:
  Fitting: What alternating least squares finds, what it only seems to find, and what the usual repairs cost.
  Formats: Decompositions that give up unique factors, and get guarantees in return.
  Matrices: The same questions with two indices, where the answers are known.
  Geometry: How far uniqueness goes, how to prove it, and what there is to count where it fails.
  Data: What is left free when the tensor was measured by someone else.
datasets:
  amino_acids:
    url: https://raw.githubusercontent.com/andrewssobral/lrslibrary/229a62e07ce3aab744b6165268cf9261fd394bde/libs/nway331/claus.mat
    sha256: 383f0475e608c6628f63e52da8db7711dd33dd00cc4ace100b09a1ffa8a63aae
    credit: Amino-acid fluorescence, by Rasmus Bro and Claus Andersson, from their N-way Toolbox
    licence: GPL-2.0-or-later
  dryer:
    url: https://raw.githubusercontent.com/robotsorcerer/FARNN/9cfb82f2b42a53a604dba66d0eab23243a9a21ae/data/dryer2.dat
    sha256: 0b3a3d6341212c9919a60a8ac06c1bd6069f055f4d72bc27da767f66a47cafc1
    credit: >
      DaISy data set 96-016 (B. De Moor, editor, KU Leuven), from Cambridge Control Ltd, contributed by
      Jan Maciejowski. The address is that of a third party's copy.
    licence: None was found
  movielens:
    url: https://files.grouplens.org/datasets/movielens/ml-latest-small.zip
    sha256: 696d65a3dfceac7c45750ad32df2c259311949efec81f0f144fdfb91ebc9e436
    credit: MovieLens latest-small of 2018-09-26, GroupLens Research, University of Minnesota (Harper and Konstan, 2015)
    licence: Research use, not commercial; the terms are in the archive's README.txt
