graph [
  directed 0
  node [ id 0 label "hall" ]
  node [ id 1 label "kitchen" ]
  edge [ source 0 target 1 ]
]
