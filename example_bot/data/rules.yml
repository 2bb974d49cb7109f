version: "3.1"

rules:
  - rule: Greet
    steps:
      - intent: greet
      - action: utter_greet

  - rule: Say goodbye
    steps:
      - intent: goodbye
      - action: utter_goodbye

  - rule: Answer thanks
    steps:
      - intent: thanks
      - action: utter_welcome

  - rule: Admit to being a bot
    steps:
      - intent: bot_challenge
      - action: utter_i_am_a_bot

  - rule: Order room service
    steps:
      - intent: order_food
      - action: utter_food_ordered

  - rule: Book a taxi
    steps:
      - intent: book_taxi
      - action: utter_taxi_booked

  - rule: Order room service and book a taxi
    steps:
      - intent: order_food+book_taxi
      - action: utter_food_ordered
      - action: utter_taxi_booked

  - rule: Start the spa form
    steps:
      - intent: book_spa
      - action: spa_form
      - active_loop: spa_form

  - rule: Submit the spa form
    condition:
      - active_loop: spa_form
    steps:
      - action: spa_form
      - active_loop: null
      - slot_was_set:
          - requested_slot: null
      - action: utter_spa_booked

  - rule: Stop the spa form
    condition:
      - active_loop: spa_form
    steps:
      - intent: stop
      - action: action_deactivate_loop
      - active_loop: null
      - action: utter_stopped

  - rule: Stop outside the form
    condition:
      - active_loop: null
    steps:
      - intent: stop
      - action: utter_stopped

  - rule: Hear an answer outside the form
    condition:
      - active_loop: null
    steps:
      - intent: inform
      - action: utter_default
