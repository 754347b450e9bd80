.voices: &voices
  sources: [data/voices/english.wav, data/voices/french.wav, data/voices/italian.wav]

three_voices:
  kind: mixed_signals
  settings: {<<: *voices, play: true}
  title: The loudness of three voices and of their three mixes
  caption: >
    Loudness over four seconds, each signal scaled to variance 1. The voices pause at different times, and the
    mixes much less. The largest correlation is {{ source_correlation | fixed(2) }} between voices, and
    {{ mix_correlation | fixed(2) }} between mixes.
  claims:
    - says: Mixing brings the signals nearer to Gaussian
      check: (mix_kurtosis | sum) < (source_kurtosis | sum)

voices_turned:
  kind: cumulant_rotation
  settings: *voices
  title: The covariance and the fourth cumulant as two unmixed voices are turned into each other
  caption: >
    The {{ colour("covariance", 1) }} is diagonal at every angle. The {{ colour("fourth cumulant", 0) }} has
    {{ at(degrees=0).cumulant_share | percent(1) }} of its squared norm on the diagonal when the voices are apart,
    {{ at(degrees=45).cumulant_share | percent(1) }} at 45°, and as much as at first at 90°, where two voices have
    changed places.
  claims:
    - says: The covariance cannot tell one rotation of white signals from another
      check: (covariance_share | min) > 1 - 1e-9
    - says: The fourth cumulant is less diagonal when two voices are half mixed
      check: at(degrees=45).cumulant_share < at(degrees=0).cumulant_share - 0.2
  refuses:
    - says: The fourth cumulant tells a quarter turn from no turn
      check: abs(at(degrees=90).cumulant_share - at(degrees=0).cumulant_share) > 1e-9

voices_cumulant:
  kind: cumulant_rotation
  settings: {<<: *voices, mixing: [[0.6, 0.8, -0.4], [-0.7, 0.5, 0.6], [0.5, -0.2, 0.9]], show: entries}
  title: The entries of the fourth cumulant before and after JADE
  caption: >
    The 81 entries of the cumulant, for a mix that is far from symmetric. Whitening leaves
    {{ whitened_share | percent(1) }} of the squared norm on the three entries with $i=j=k=l$, and JADE's rotation
    gathers {{ unmixed_share | percent(1) }} there.

voices_unmixed:
  kind: unmixing
  settings: {<<: *voices, play: true}
  title: The signal-to-interference ratio of each voice under six methods
  caption: >
    Only the methods that look past the covariance separate the voices well. The mean signal-to-interference ratio
    is {{ mean_sir.none | fixed(2) }} dB in the mixes, {{ mean_sir.pca | fixed(2) }} dB after PCA,
    {{ mean_sir.fastica_cubic | fixed(2) }} dB after cubic FastICA and {{ mean_sir.jade | fixed(2) }} dB after JADE.
    Ticks mark medians.
  claims:
    - says: JADE and FastICA leave every voice more than 30 dB above the others
      check: (sir.jade | min) > 30 and (sir.fastica_cubic | min) > 30 and (sir.fastica_logcosh | min) > 30
  refuses:
    - says: PCA separates the voices better than doing nothing
      check: mean_sir.pca > mean_sir.none

voices_remixed:
  kind: unmixing
  settings: {<<: *voices, mixing: random}
  title: The same six methods on a random mix of the voices
  caption: >
    The same voices under a mixing matrix of random normal entries. Whitening now gives
    {{ mean_sir.whitening | fixed(2) }} dB, and JADE {{ mean_sir.jade | fixed(2) }} dB as before. Ticks mark
    medians.

voices_swapped:
  kind: unmixing
  settings: {<<: *voices, show: gains}
  title: Which voice reaches which output, under two exact inverses and under JADE
  caption: >
    Unmixing matrix times mixing matrix. The first two panels are both exact, and put
    {{ speakers.inverse[0] | capitalize }} and {{ speakers.swapped[0] | capitalize }} on the first output. JADE's
    rows are shown sorted, which took the original recordings to do.
  claims:
    - says: Two inverses explain the mixes to rounding
      check: remix_error.inverse < 1e-13 and remix_error.swapped < 1e-13
  refuses:
    - says: An exact inverse says who is on the first channel
      check: speakers.inverse[0] == speakers.swapped[0]

gaussian_noises:
  kind: unmixing
  settings: {sources: gaussian, mixing: random}
  title: The same six methods on a mix of three Gaussian noises
  caption: >
    Three independent Gaussian noises in place of the voices. JADE reaches {{ mean_sir.jade | fixed(1) }} dB, and
    whitening alone {{ mean_sir.whitening | fixed(1) }} dB; which is ahead is chance. Ticks mark medians.
  refuses:
    - says: Independence is enough for JADE to separate any sources
      check: mean_sir.jade > 20
