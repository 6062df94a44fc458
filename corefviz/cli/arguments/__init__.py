"""The commands' arguments, apart from the commands, as parsing must load nothing heavy."""
