recipe: default.v1
assistant_id: hotel_concierge
language: en

pipeline:
  - name: WhitespaceTokenizer
    intent_tokenization_flag: true
    intent_split_symbol: "+"
  - name: CountVectorsFeaturizer
  - name: CountVectorsFeaturizer
    analyzer: char_wb
    min_ngram: 1
    max_ngram: 4
  - name: DIETClassifier
    epochs: 120
    entity_recognition: false
    constrain_similarities: true
    random_seed: 1
  - name: rasa_leona.MultiIntentClassifier
  - name: rasa_leona.LeonaEntityExtractor
  - name: EntitySynonymMapper

policies:
  - name: RulePolicy
