version: "3.1"

# No entity value here appears in data/nlu.yml.
stories:
  - story: Room service
    steps:
      - user: |
          hello
        intent: greet
      - action: utter_greet
      - user: |
          I'd like to order [eight](quantity) [pork dumplings](dish)
        intent: order_food
      - action: utter_food_ordered
      - user: |
          thank you
        intent: thanks
      - action: utter_welcome

  - story: Taxi
    steps:
      - user: |
          I need a taxi to the [ferry terminal](destination) at [6:50 pm](pickup_time)
        intent: book_taxi
      - action: utter_taxi_booked
      - user: |
          goodbye
        intent: goodbye
      - action: utter_goodbye

  - story: Room service and a taxi in one message
    steps:
      - user: |
          send up [seven](quantity) [waffles](dish) and book a taxi to the [aquarium](destination) at [9:10 am](pickup_time)
        intent: order_food+book_taxi
      - action: utter_food_ordered
      - action: utter_taxi_booked

  - story: Spa, from descriptions alone
    steps:
      - user: |
          I'd like to book the spa
        intent: book_spa
      - action: spa_form
      - active_loop: spa_form
      - user: |
          a [reflexology massage](treatment), please
        intent: inform
      - action: spa_form
      - user: |
          on [Wednesday](spa_day)
        intent: inform
      - action: spa_form
      - user: |
          my name is [Henrik Larsen](guest_name)
        intent: inform
      - action: spa_form
      - active_loop: null
      - slot_was_set:
          - requested_slot: null
      - action: utter_spa_booked

  - story: Stop the spa form
    steps:
      - user: |
          can I make a spa appointment?
        intent: book_spa
      - action: spa_form
      - active_loop: spa_form
      - user: |
          never mind
        intent: stop
      - action: action_deactivate_loop
      - active_loop: null
      - action: utter_stopped

  - story: Bot challenge
    steps:
      - user: |
          are you a bot?
        intent: bot_challenge
      - action: utter_i_am_a_bot
