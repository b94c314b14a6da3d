# The hand-written solvers get every advantage, even the instructions of this very machine.
native = meson.get_compiler('c').get_supported_arguments('-march=native')
baselines = []
games = ['blind', 'catmouse', 'chasers', 'cops', 'drunk', 'foxhounds', 'zombie']
foreach game : games + ['detectives', 'dodgem', 'jumpers', 'kbnk', 'sokoban']
  baselines += executable(game, game + '.c', c_args: ['-O3', native], build_by_default: false)
endforeach
foreach twist : ['cheese', 'dash', 'gate', 'onward', 'sleepy']
  flags = ['-O3', native, '-DTWIST=' + twist.to_upper()]
  baselines += executable(twist, 'twist.c', c_args: flags, build_by_default: false)
endforeach
foreach herd : ['geese', 'goats']
  flags = ['-O3', native, '-DGAME=' + herd.to_upper()]
  baselines += executable(herd, 'herd.c', c_args: flags, build_by_default: false)
endforeach
alias_target('baselines', baselines)
