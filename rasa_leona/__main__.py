from rasa_leona.cli.main import main

raise SystemExit(main())
