from karada.cli import main

main()
