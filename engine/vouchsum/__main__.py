from vouchsum.cli import main

main()
