# The recipe of the bundled models: rasa-leona pretrain corpus/recipe.yml --data DATA
languages: [en]
small_talk: small_talk.txt
kinds: descriptions/kinds.txt

# `exclude` keeps the unseen suite out. `held_out` domains choose settings and calibrate.
corpora:
  chat: {weight: 70, chat: "chat/*.txt", held_out: ["*_03/*"]}
  sgd:
    weight: 11
    splits: [train, dev]
    descriptions: descriptions/sgd.txt
    exclude: ["Alarm_*", "Messaging_*", "Payment_*", "Trains_*"]
    held_out: ["Homes_*", "RentalCars_*", "RideSharing_*"]
  multiwoz21: {weight: 2, splits: [dev, test], descriptions: descriptions/multiwoz21.txt}
  topv2: {weight: 6, splits: [train], descriptions: descriptions/topv2.txt, held_out: [event]}
  hwu64:
    weight: 5
    splits: [train, test]
    descriptions: descriptions/hwu64.txt
    held_out: [cooking, lists, recommendation, takeaway, transport]
  multidogo:
    weight: 2
    splits: [train]
    descriptions: descriptions/multidogo.txt
    exclude: [media]
    held_out: [fastfood]
  fewnerd: {weight: 2, splits: [train, test], descriptions: descriptions/fewnerd.txt}
  crossner: {weight: 0.5, splits: [train, dev, test], descriptions: descriptions/crossner.txt}
  wnut17: {weight: 0.5, splits: [train, dev, test], descriptions: descriptions/wnut17.txt}

models:
  first:
    encoder: sentence-transformers/all-MiniLM-L12-v2
    schedule: {steps: 1500, batch_size: 16, transformer_learning_rate: 0.00015, check_every: 100}
  default:
    encoder: sentence-transformers/all-MiniLM-L12-v2
    start_from: first
    schedule: {steps: 2300, batch_size: 16, learning_rate: 0.0008, transformer_learning_rate: 0.00013, seed: 1, check_every: 100}
  fast:
    encoder: sentence-transformers/all-MiniLM-L6-v2
    network: {paired_layers: 2, frozen_layers: 1}
    start_from: default
    teachers: [default]
    schedule: {steps: 2400, batch_size: 16, learning_rate: 0.0006, transformer_learning_rate: 0.00015, seed: 2, check_every: 100}
